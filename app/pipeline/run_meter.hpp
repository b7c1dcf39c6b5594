#pragma once

#include <array>
#include <cstdint>

#include "core/units.hpp"

namespace blobscope {

// Frame rate and latency in fixed memory, however long the run. One thread at a time.
class RunMeter {
public:
    void add(Time latency, Clock::time_point now);

    // Over about the last half second; 0 once frames have stopped.
    double framesPerSecond(Clock::time_point now) const;

    // To within 2%. The first frame, which also builds kernels and buffers, counts only while it is alone.
    double latencyMs(double quantile) const;

private:
    static constexpr int binsPerOctave = 32;

    std::array<std::int64_t, 32 * binsPerOctave> bins_{};  // by the logarithm of microseconds
    std::int64_t frames_ = 0;
    std::int64_t framesAtMark_ = 0;
    Clock::time_point mark_;
    double rate_ = 0;
};

}  // namespace blobscope
