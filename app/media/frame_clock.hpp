#pragma once

#include <algorithm>
#include <optional>

#include "core/frame.hpp"

namespace blobscope {

// How long a live source may send nothing before it counts as lost.
inline Time silenceLimit(double frameRate) {
    return fromSeconds(std::max(1.5, 3 / frameRate));
}

// Turns a source's own stamps into times that start at 0 and always rise.
class FrameClock {
public:
    explicit FrameClock(double frameRate) : period_(std::max(fromSeconds(1 / frameRate), Time(1))) {}

    Time next(std::optional<Time> stamp) {
        Time time = last_ ? *last_ + period_ : Time(0);
        if (stamp && !origin_) origin_ = *stamp - time;
        if (stamp && origin_ && last_ && *stamp - *origin_ > *last_) time = *stamp - *origin_;
        last_ = time;
        return time;
    }

    // After a seek: the frame that was just read has this time.
    void resumeAt(Time time) { last_ = time; }

private:
    Time period_;
    std::optional<Time> origin_;
    std::optional<Time> last_;
};

// For sources whose frames are evenly spaced.
inline void placeEvenly(Frame& frame, std::int64_t index, double frameRate) {
    frame.index = index;
    frame.time = fromSeconds(static_cast<double>(index) / frameRate);
}

}  // namespace blobscope
