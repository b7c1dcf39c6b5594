#include "pipeline/dispatcher.hpp"

namespace blobscope {

void Dispatcher::dispatch(const Stamp& stamp, const View& view, TrackingStage& tracking, Pace pace) {
    const bool inRange = session_.options.range.holds(stamp.frame, stamp.time);
    taken_ += inRange;
    sendReady(tracking, pace);
    if (!view.result) {
        session_.outputs.check();
    } else if (inRange) {
        send(view.picture, view.result, pace);
    }
}

void Dispatcher::release(TrackingStage& tracking, Pace pace) {
    if (!owesFrames()) return;
    tracking.endTracks();
    sendReady(tracking, pace);
}

void Dispatcher::sendReady(TrackingStage& tracking, Pace pace) {
    while (const std::shared_ptr<FrameResult> result = tracking.takeReady()) {
        if (!session_.options.range.holds(result->frame, result->time)) continue;
        // Only now, since an output may have started while the frame was held.
        tracking.addPointsAndOutlines(*result, session_.outputs.needs(*result->settings));
        send({}, result, pace);
        session_.service.feed();
    }
}

void Dispatcher::send(const Frame& picture, const ResultPtr& result, Pace pace) {
    session_.outputs.push(picture ? picture : readPicture(*result), result, pace);
    ++sent_;
}

// The results are sound without it, so the run fails but goes on.
Frame Dispatcher::readPicture(const FrameResult& result) {
    if (!pictures_) return {};
    try {
        return pictures_->pictureOf(result, {.result = session_.outputs.needs(*result.settings)});
    } catch (const Error& error) {
        session_.failed = true;
        session_.notices.post(
            Notice::Level::error,
            fmt::format("the video lacks the pictures from frame {} on: {}", result.frame, error.what()));
        return {};
    }
}

}  // namespace blobscope
