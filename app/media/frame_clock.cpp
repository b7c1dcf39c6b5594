#include "media/frame_clock.hpp"

namespace blobscope {

Time FrameClock::next(std::optional<Time> stamp) {
    constexpr int longestStray = 16;  // frames
    if (!stamp) return last_ += period_;
    if (framesToReturn_ > 0 && *stamp - formerOrigin_ > last_) {
        origin_ = formerOrigin_;
        framesToReturn_ = 0;
    }
    if (framesToReturn_ > 0) --framesToReturn_;
    if (origin_ && *stamp - *origin_ > last_) return last_ = *stamp - *origin_;

    if (origin_ && framesToReturn_ == 0) {
        formerOrigin_ = *origin_;
        framesToReturn_ = longestStray;
    }
    last_ += period_;
    origin_ = *stamp - last_;
    return last_;
}

void FrameClock::resumeAt(Time stamp, Time time) {
    last_ = time;
    origin_ = stamp - time;
    framesToReturn_ = 0;
}

}  // namespace blobscope
