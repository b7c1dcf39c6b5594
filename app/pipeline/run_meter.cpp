#include "pipeline/run_meter.hpp"

#include <algorithm>
#include <cmath>

namespace blobscope {

void RunMeter::add(Time latency, Clock::time_point now) {
    if (++frames_ == 2) bins_.fill(0);
    const double microseconds = std::max(toSeconds(latency) * 1e6, 1.0);
    ++bins_[std::min(static_cast<std::size_t>(std::log2(microseconds) * binsPerOctave), bins_.size() - 1)];

    if (now - mark_ < std::chrono::milliseconds(500)) return;
    if (frames_ > 1) rate_ = static_cast<double>(frames_ - framesAtMark_) / toSeconds(now - mark_);
    mark_ = now;
    framesAtMark_ = frames_;
}

double RunMeter::framesPerSecond(Clock::time_point now) const {
    return now - mark_ < std::chrono::seconds(2) ? rate_ : 0;
}

double RunMeter::latencyMs(double quantile) const {
    const double wanted = quantile * static_cast<double>(std::max<std::int64_t>(frames_ - 1, 1));
    std::int64_t seen = 0;
    for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
        seen += bins_[bin];
        if (static_cast<double>(seen) >= wanted)
            return std::exp2((static_cast<double>(bin) + 0.5) / binsPerOctave) / 1000;
    }
    return 0;
}

}  // namespace blobscope
