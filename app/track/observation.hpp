#pragma once

#include <span>

#include "core/blob.hpp"
#include "settings/track_settings.hpp"
#include "track/run_index.hpp"

namespace blobscope {

// One frame's blobs, as the tracker sees them.
struct Observation {
    Time time{};
    Size size;
    std::span<const Blob> blobs;
    std::span<const Run> runs;  // the blobs' pixels; not needed while tracking is off
};

// An observation with all that is needed to judge it, in pixels and seconds.
struct TrackStep : Observation {
    const RunIndex& rows;
    TrackSettings settings;
    double seconds = 0;  // since the frame before
    double speed = 0;
    double reach = 0;
    double newcomerDensity = 0;  // blobs that belong to no track, per frame and square pixel
};

}  // namespace blobscope
