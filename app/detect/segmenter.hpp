#pragma once

#include <span>

#include "detect/background_mode.hpp"
#include "detect/color_mode.hpp"
#include "detect/inspector.hpp"
#include "detect/level_mode.hpp"
#include "detect/local_mode.hpp"
#include "detect/speck_filter.hpp"

namespace blobscope {

// From a frame to its bit mask, by the mode in force, on the caller's queue. One thread at a time.
class Segmenter {
public:
    Segmenter(const Device& device, const cl::CommandQueue& queue) : tools_(device, queue) {}

    // As in Detector.
    static bool wantsSamples(const DetectSettings& settings);
    void start(std::span<const Frame> samples, const DetectSettings& settings);

    // Takes the next frame, which has to live until the queue has finished with the one after it.
    void show(const Frame& frame, const DetectSettings& settings);
    const DeviceFrame& picture() const { return shot_.picture; }
    // Of that frame, with nothing left `auto`. It learns nothing. Holes are not filled yet.
    const Evidence& segment(const DetectSettings& settings);

    // These three follow segment(), once the queue has finished. `blobs` are those that were kept.
    Inspection inspect(const InspectionNeeds& needs);
    void learn(std::span<const Blob> blobs);
    // Whether learn() will look at this frame's blobs.
    bool learnsAreas() const { return shot_.historyDue; }
    void learnAreas(std::span<const Blob> blobs) { source_.specks.remember(evidence_, blobs); }

    // As in Detector.
    void setBackground(const Frame& picture);
    Frame background() { return background_.background(); }

private:
    // All that a new source makes void.
    struct SourceState {
        bool singlePicture = false;
        std::optional<Size> givenBackground;  // until a frame shows whether it fits
        std::int64_t frameCount = 0;
        SceneClock clock;
        double sinceHistory = 0;
        std::optional<LumaRange> deepRange;
        SpeckFilter specks;
    };

    DetectionMode& modeFor(Mode mode);
    Mode chooseMode(const DetectSettings& settings);
    LumaRange widenRange(const DeviceFrame& picture, const DetectSettings& settings);

    ModeTools tools_;
    LevelMode level_{tools_};
    BackgroundMode background_{tools_};
    LocalMode local_{tools_};
    ColorMode color_{tools_};
    Inspector inspector_{tools_.kernels};
    SourceState source_;
    Shot shot_;
    Evidence evidence_;
};

}  // namespace blobscope
