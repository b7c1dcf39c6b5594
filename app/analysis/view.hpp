#pragma once

#include <memory>

#include "core/frame.hpp"
#include "core/frame_result.hpp"
#include "detect/detection.hpp"
#include "settings/track_settings.hpp"

namespace blobscope {

struct ViewNeeds {
    Needs result;
    bool scene = false;  // leave picture and points on the device, for CL/GL sharing
    InspectionNeeds inspection;

    bool operator==(const ViewNeeds&) const = default;
};

// Milliseconds.
struct StageTimes {
    float detect = 0;
    float track = 0;
    float outlines = 0;
    float outputs = 0;
    float latency = 0;  // from the decoded frame until every output has it
};

// One frame with its own results, so that an overlay cannot lag behind its picture.
struct View {
    Frame picture;     // empty when a recording is replayed without its video
    ResultPtr result;  // null if the frame is held back to look ahead
    // Null unless asked for, and in a replay. Where it is null, `result` holds the points.
    std::shared_ptr<const DeviceScene> scene;
    Inspection inspection;
    TrackSettings tracking;  // with what each `auto` chose
    std::size_t pointCount = 0;
    StageTimes times;
    bool restarted = false;  // tracks began anew since the last view taken, so trails should too
};

}  // namespace blobscope
