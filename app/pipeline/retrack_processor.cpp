#include "pipeline/retrack_processor.hpp"

namespace blobscope {

RetrackProcessor::RetrackProcessor(const SessionState& session, TrackingStage& tracking,
                                   std::shared_ptr<const Settings> recorded)
    : session_(session),
      tracking_(tracking),
      recorded_(std::move(recorded)),
      merger_(session.options.trackAgain) {}

View RetrackProcessor::process(const Delivery& delivery, bool /*shown*/) {
    const FrameResult& recorded = *delivery.input.recorded;
    recorded_ = recorded.settings;
    // A copy has none of the recorded tracks, and no spare room to take up while it is held.
    const auto result = std::make_shared<FrameResult>(FrameResult{.frame = delivery.stamp.frame,
                                                                  .time = delivery.stamp.time,
                                                                  .sourceFrame = recorded.sourceFrame,
                                                                  .sourceTime = recorded.sourceTime,
                                                                  .breaks = delivery.stamp.breaks,
                                                                  .size = recorded.size,
                                                                  .pixelAspect = recorded.pixelAspect,
                                                                  .settings = settings(),
                                                                  .hasDetections = true,
                                                                  .blobs = recorded.blobs,
                                                                  .runs = recorded.runs,
                                                                  .shadings = recorded.shadings});
    if (tracking_.looksAhead(result->settings->track)) {
        tracking_.hold(result);
        return {};
    }
    tracking_.track(*result);
    tracking_.addPointsAndOutlines(*result, session_.outputs.needs(*result->settings));
    return {.result = result};
}

}  // namespace blobscope
