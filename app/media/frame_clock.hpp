#pragma once

#include <algorithm>
#include <optional>
#include <utility>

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
        if (stamp && !std::exchange(anchored_, true)) origin_ = *stamp - (last_ + period_);
        last_ = stamp && *stamp - origin_ > last_ ? *stamp - origin_ : last_ + period_;
        return last_;
    }

    // After a seek: the frame that was just read has this time.
    void resumeAt(Time time) { last_ = time; }

private:
    Time period_;
    Time last_ = -period_;
    Time origin_{};
    bool anchored_ = false;  // a stamp has set the origin
};

// For sources whose frames are evenly spaced.
inline void placeEvenly(Frame& frame, std::int64_t index, double frameRate) {
    frame.index = index;
    frame.time = fromSeconds(static_cast<double>(index) / frameRate);
}

}  // namespace blobscope
