#include "detect/scene_clock.hpp"

#include <utility>

#include "detect/quantile.hpp"

namespace blobscope {
namespace {

// Frames a second. No camera's mode lies near these bounds, so jitter does not cross them.
constexpr double slowestOrdinaryRate = 2.8;
constexpr double fastestOrdinaryRate = 280;
constexpr double playedRate = 25;

// The median of this many periods is deaf to a stall or a burst.
constexpr std::size_t periodsKept = 15;

// A seek counts as a moment, not as the time that it skips.
constexpr double longestGapSeconds = 2;

}  // namespace

SceneClock::Step SceneClock::advanceTo(Time sourceTime) {
    const std::optional<Time> before = std::exchange(last_, sourceTime);
    if (!before || sourceTime <= *before) return {};
    const double period = toSeconds(sourceTime - *before);
    if (periods_.size() == periodsKept) periods_.erase(periods_.begin());
    periods_.push_back(static_cast<float>(period));

    const double rate = 1 / median(periods_);
    if (rate < slowestOrdinaryRate || rate > fastestOrdinaryRate) return {1 / playedRate, rate / playedRate};
    return {std::min(period, longestGapSeconds)};
}

}  // namespace blobscope
