#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/blob.hpp"
#include "core/frame.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

struct DeviceScene;

// The steps between picture and blobs that the window can show.
enum class Stage { input, background, noise, difference, evidence, mask };
constexpr std::size_t stageCount = 6;

// What the window wants to see of the detector's inside.
struct InspectionNeeds {
    bool histogram = false;
    bool thumbnails = false;
    Stage stage = Stage::input;  // at full size, unless it is the input

    bool operator==(const InspectionNeeds&) const = default;
};

// Of the quantity that the threshold cuts, in the threshold's unit.
struct Histogram {
    std::array<std::uint32_t, 256> counts{};
    double low = 0;  // what the first and the last bin stand for
    double high = 255;
};

// The lumas to show as black and white: narrower than 0 to 255 only for deep frames that use little of it.
struct LumaRange {
    double black = 0;
    double white = 255;

    // The luma step that matters.
    double unit() const { return (white - black) / 255; }
};

struct Inspection {
    DetectSettings inForce;  // the settings, with each `auto` replaced by what was chosen
    bool thresholdIsPercent = false;
    LumaRange lumaRange;
    Histogram histogram;
    Frame stage;                               // grey; empty unless asked for
    std::array<Frame, stageCount> thumbnails;  // grey; empty where the mode has no such stage
};

struct DetectNeeds {
    bool runs = false;
    bool points = false;
    bool scene = false;
};

// What was not asked for is empty.
struct Detection {
    std::vector<Blob> blobs;  // those kept, in raster order of their first pixels
    std::vector<Run> runs;    // all their pixels, as maximal runs
    std::vector<Run> points;  // after point set and thinning
    std::shared_ptr<const DeviceScene> scene;
};

}  // namespace blobscope
