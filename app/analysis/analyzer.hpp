#pragma once

#include <memory>
#include <span>

#include "analysis/stamp.hpp"
#include "analysis/tracking_stage.hpp"
#include "analysis/view.hpp"
#include "core/recycler.hpp"
#include "detect/detector.hpp"
#include "detect/shading.hpp"

namespace blobscope {

constexpr float toMilliseconds(Time time) {
    return std::chrono::duration<float, std::milli>(time).count();
}

// From a frame to its detections, and through a tracking stage to all that is known of it. It starts no
// thread; one thread at a time.
class Analyzer {
public:
    // `tracking` must outlive it.
    Analyzer(std::shared_ptr<Device> device, TrackingStage& tracking);

    // Goes on with another device, which has yet to learn the background.
    void setDevice(std::shared_ptr<Device> device);

    // Forgets the background. `samples` are as for Detector::start.
    void relearn(std::span<const Frame> samples, const DetectSettings& settings);
    // Forgets the background for a picture that comes next and has nothing to do with those before it.
    void startOnSinglePicture(const Frame& picture, const DetectSettings& settings);

    // Advances the tracks. Of what the window needs, it does only the part that cannot
    // wait for complete(). If the stage looks ahead, it keeps the frame and the view is empty.
    View process(const Frame& frame, const Stamp& stamp, const std::shared_ptr<const Settings>& settings,
                 const Needs& outputs, const ViewNeeds& window = {});

    // Adds what only the window needs to the last view. Call it once the outputs have the result.
    void complete(View& view, const ViewNeeds& window);

    // Learns from the last frame. Call it last, since nothing waits for it.
    void learn() { detector_->learn(); }

    // The last frame again, complete. It advances nothing.
    View reprocess(const std::shared_ptr<const Settings>& settings, const ViewNeeds& window);

    bool holdsFrame() const { return static_cast<bool>(frame_); }

    void captureBackground();
    Frame background() { return detector_->background(); }
    void setBackground(const Frame& picture) { detector_->setBackground(picture); }

private:
    enum class Pass { advance, repeat };

    View analyse(Pass pass, const std::shared_ptr<const Settings>& settings, const Needs& outputs,
                 const ViewNeeds& window);
    void detect(Pass pass, const DetectSettings& settings, const DetectNeeds& needs);
    void fillIn(FrameResult& result, const std::shared_ptr<const Settings>& settings, bool keepsDetections);
    void swapDetections(FrameResult& result);
    void traceOutlines(FrameResult& result, StageTimes& times);

    std::unique_ptr<Detector> detector_;
    TrackingStage& tracking_;
    ShadingMeter shadingMeter_;
    Detection detection_;
    Recycler<FrameResult> results_;
    Frame frame_;
    Stamp stamp_;
};

}  // namespace blobscope
