#pragma once

#include <cstdint>
#include <limits>

#include "core/units.hpp"

namespace blobscope {

// The frames that outputs get. Both ends count.
struct FrameRange {
    std::int64_t firstFrame = 0;
    std::int64_t lastFrame = std::numeric_limits<std::int64_t>::max();
    Time from{};
    Time to = Time::max();

    // Times are compared as files print them, so one copied from a CSV picks its own frame.
    static constexpr Time slack = std::chrono::microseconds(50);

    bool startsAfter(std::int64_t frame, Time time) const {
        return frame < firstFrame || time + slack < from;
    }
    bool endsBefore(std::int64_t frame, Time time) const { return frame > lastFrame || time - slack > to; }
    bool holds(std::int64_t frame, Time time) const {
        return !startsAfter(frame, time) && !endsBefore(frame, time);
    }
    bool operator==(const FrameRange&) const = default;
};

}  // namespace blobscope
