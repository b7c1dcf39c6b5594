#include "pipeline/replay_processor.hpp"

namespace blobscope {

View ReplayProcessor::process(const Delivery& delivery, bool /*shown*/) {
    FrameResult& result = *delivery.input.recorded;
    result.frame = delivery.stamp.frame;
    result.time = delivery.stamp.time;
    result.breaks = delivery.stamp.breaks;
    recorded_ = result.settings;
    result.settings = settings();
    last_ = {.picture = delivery.input.picture, .result = delivery.input.recorded};
    last_.inspection.inForce = result.settings->detect;
    for (const Run& run : result.points) last_.pointCount += run.length;
    return last_;
}

std::optional<View> ReplayProcessor::repeat() {
    if (!last_.result) return std::nullopt;
    // A copy, since outputs may be reading the result.
    const auto restyled = std::make_shared<FrameResult>(*last_.result);
    restyled->settings = settings();
    last_.result = restyled;
    return last_;
}

}  // namespace blobscope
