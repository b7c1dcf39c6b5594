#pragma once

#include <cstdint>
#include <optional>

#include "analysis/stamp.hpp"
#include "pipeline/feed.hpp"

namespace blobscope {

// Keeps frame numbers and times rising over loops, seeks and outages. One thread at a time.
class RunClock {
public:
    RunClock() = default;
    explicit RunClock(const SourceInfo& source);

    Stamp stamp(const Input& input, bool afterBreak);

private:
    bool live_ = false;
    Time period_{};
    std::int64_t frameOffset_ = 0;
    Time timeOffset_{};
    std::int64_t recordedBreaks_ = 0;  // of the last input
    std::optional<Stamp> last_;
    Clock::time_point lastArrival_;
};

// When each frame of a file is due, at a chosen speed. One thread at a time.
class Pacer {
public:
    // The first call after a restart gives `now`. A run that has fallen behind does not rush to catch up.
    Clock::time_point dueAt(Time time, Clock::time_point now);

    void restart() { anchor_.reset(); }
    void setSpeed(double factor);

private:
    struct Anchor {
        Time time;
        Clock::time_point shownAt;
    };

    std::optional<Anchor> anchor_;
    double speed_ = 1;
};

}  // namespace blobscope
