#pragma once

#include <algorithm>
#include <cmath>

#include "core/units.hpp"

namespace blobscope {

// The usual time between frames. The tracker counts in these, so a clip's stamped rate changes no link.
class FramePeriod {
public:
    // Learns from the time since the frame before, and returns it in frames.
    double count(Time elapsed) {
        const double seconds = toSeconds(elapsed);
        if (seconds <= 0) return 0;
        // A source's first stamps are often odd, and there is little yet to hold against the next.
        if (++counted_ <= firstGaps && std::max(seconds, seconds_) > oddRatio * std::min(seconds, seconds_))
            gaps_ = 0;
        if (gaps_ == 0) seconds_ = seconds;
        const double frames = seconds / seconds_;
        gaps_ = std::min(gaps_ + 1, memory);
        seconds_ += (std::min(seconds, 2 * seconds_) - seconds_) / gaps_;
        const double whole = std::max(std::round(frames), 1.0);
        return std::abs(frames - whole) < stampRounding ? whole : frames;
    }

    // 0 until there have been two frames.
    double seconds() const { return seconds_; }

private:
    static constexpr double memory = 64;           // frames
    static constexpr double stampRounding = 0.25;  // of a frame: many containers keep whole milliseconds
    static constexpr double firstGaps = 4;
    static constexpr double oddRatio = 8;

    double counted_ = 0;
    double seconds_ = 0;
    double gaps_ = 0;
};

}  // namespace blobscope
