#pragma once

#include <algorithm>
#include <optional>

#include "core/frame.hpp"

namespace blobscope {

// How long a live source may send nothing before it counts as lost.
inline Time silenceLimit(double frameRate) {
    return fromSeconds(std::max(1.5, 3 / frameRate));
}

// Turns a source's own stamps into times that start at 0 and always rise. A stamp that is missing, equal or
// backward gives the last time plus one period, and time then goes on from the new stamps.
class FrameClock {
public:
    explicit FrameClock(double frameRate) : period_(std::max(fromSeconds(1 / frameRate), Time(1))) {}

    Time next(std::optional<Time> stamp);

    // After a seek: the frame that was just read has this stamp and this time.
    void resumeAt(Time stamp, Time time);

private:
    Time period_;
    Time last_ = -period_;
    std::optional<Time> origin_;  // the stamp that stands for time 0
    // A backward stamp may be a stray and no restart, so for some frames the clock can return to this origin.
    Time formerOrigin_{};
    int framesToReturn_ = 0;
};

// For sources whose frames are evenly spaced.
inline void placeEvenly(Frame& frame, std::int64_t index, double frameRate) {
    frame.index = index;
    frame.time = fromSeconds(static_cast<double>(index) / frameRate);
}

}  // namespace blobscope
