#include "pipeline/run_clock.hpp"

#include <algorithm>
#include <utility>

namespace blobscope {

RunClock::RunClock(const SourceInfo& source)
    : live_(source.live), period_(fromSeconds(1 / source.frameRate)) {}

Stamp RunClock::stamp(const Input& input, bool afterBreak) {
    if (last_ && afterBreak) {
        // A live source that was away has missed real time.
        const Time gap = live_ ? std::max<Time>(period_, input.picture.decodedAt - lastArrival_) : period_;
        frameOffset_ = last_->frame + 1 - input.index();
        timeOffset_ = last_->time + gap - input.time();
    } else if (!last_ && live_) {
        frameOffset_ = -input.index();
        timeOffset_ = -input.time();
    }
    Stamp stamp{.frame = input.index() + frameOffset_, .time = input.time() + timeOffset_};
    if (last_ && live_) stamp.skipped = stamp.frame - last_->frame - 1;
    const std::int64_t recordedBreaks = input.recorded ? input.recorded->breaks : 0;
    const bool afterRecordedBreak = std::exchange(recordedBreaks_, recordedBreaks) != recordedBreaks;
    if (last_) stamp.breaks = last_->breaks + (afterBreak || afterRecordedBreak ? 1 : 0);
    last_ = stamp;
    lastArrival_ = input.picture.decodedAt;
    return stamp;
}

Clock::time_point Pacer::dueAt(Time time, Clock::time_point now) {
    constexpr auto tolerableLag = std::chrono::milliseconds(250);
    if (anchor_) {
        const Clock::time_point due =
            anchor_->shownAt + fromSeconds(toSeconds(time - anchor_->time) / speed_);
        if (now - due < tolerableLag) return due;
    }
    anchor_ = {time, now};
    return now;
}

void Pacer::setSpeed(double factor) {
    speed_ = factor;
    restart();
}

}  // namespace blobscope
