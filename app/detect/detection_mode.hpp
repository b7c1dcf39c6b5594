#pragma once

#include <optional>
#include <span>

#include "detect/frame_uploader.hpp"
#include "detect/mask_maker.hpp"
#include "detect/scene_clock.hpp"
#include "detect/signal_filters.hpp"
#include "detect/survey.hpp"

namespace blobscope {

// The stages that all modes build on, on one queue. They keep no knowledge of a source.
struct ModeTools {
    ModeTools(const Device& device, const cl::CommandQueue& queue)
        : uploader(device, queue), kernels(device, queue, buildSignalProgram) {}

    Survey survey(const Signal& signal, const DetectSettings& settings) {
        return surveyor.survey(signal, masks.region(settings, signal.formula.size()));
    }

    FrameUploader uploader;
    RowKernels kernels;
    SignalFilters filters{kernels};
    Surveyor surveyor{kernels};
    MaskMaker masks{kernels};
};

// A frame as the modes see it.
struct Shot {  // NOLINT(bugprone-exception-escape)
    DeviceFrame picture;
    LumaRange range;
    SceneClock::Step step;
    bool historyDue = false;  // histories take a frame at a steady pace, whatever the frame rate

    Size size() const { return picture.layout.size; }
};

// What a mode makes of a frame.
struct Evidence {
    DetectSettings inForce;  // polarity and threshold are never `auto`
    // Null if the mask is no more than luma cut at inForce's threshold, which the labeller does itself.
    const BitMask* mask = nullptr;
    double doubt = 0;  // 0 where one pixel proves a subject, and 1 or more where only a speck's area does
    bool seesSubjects = false;  // however small
};

// The stages between the input and the mask, where the mode has them.
struct StageSignals {
    Signal cut;  // what the threshold cuts
    std::optional<Signal> background;
    std::optional<Signal> noise;     // in lumas
    std::optional<Signal> evidence;  // in deviations
};

// One way of telling subjects from ground. One thread at a time.
class DetectionMode {
public:
    virtual ~DetectionMode() = default;

    // Starts over, from frames of one layout from all over a source, or from none.
    virtual void prime(std::span<const Frame> samples, LumaRange range, const DetectSettings& settings) = 0;
    // Learns nothing, so it may be repeated with other settings.
    virtual Evidence evidence(const Shot& shot, const DetectSettings& settings) = 0;
    // These two follow evidence() for the same shot, once the queue has finished.
    virtual StageSignals stages(const Shot& shot, bool cutOnly) = 0;
    virtual void learn(const Shot& shot) = 0;
};

}  // namespace blobscope
