#include "track/usual_shape.hpp"

namespace blobscope {
namespace {

constexpr std::size_t fewestForMany = 3;
constexpr std::size_t addedBetweenUpdates = 8;
constexpr double creditOfMany = 2;  // samples of few that one sample of many makes up for
constexpr double mostCrowdCredit = 500;
constexpr double medianDeviation = 0.675;  // of a standard normal value
constexpr double leastSizeDeviation = 0.08;
constexpr double leastElongationDeviation = 0.15;

double elongationOf(const Look& look) {
    return look.axes().major / look.axes().minor;
}

}  // namespace

void UsualShape::add(const Look& look, std::size_t subjects) {
    logSizes_.add(std::log(look.size()));
    logElongations_.add(std::log(elongationOf(look)));
    crowdCredit_ =
        std::clamp(crowdCredit_ + (subjects >= fewestForMany ? creditOfMany : -1), 0.0, mostCrowdCredit);
    if (++added_ > addedBetweenUpdates && added_ % addedBetweenUpdates != 0) return;
    // Medians, since clumps and pieces are among the samples.
    const auto summarise = [](const auto& logs, double least) {
        const double middle = logs.quantile(0.5);
        const double deviation = logs.medianOf([&](double value) { return std::abs(value - middle); });
        return std::pair(std::exp(middle), std::hypot(deviation / medianDeviation, least));
    };
    std::tie(size_, sizeDeviation_) = summarise(logSizes_, leastSizeDeviation);
    std::tie(elongation_, elongationDeviation_) = summarise(logElongations_, leastElongationDeviation);
}

Axes UsualShape::solidAxes(double area) const {
    const double minor = std::sqrt(4 * area / (std::numbers::pi * elongation_));
    return {minor * elongation_, minor};
}

double UsualShape::oddness(const Look& look) const {
    return squared(std::log(look.size() / size_) / sizeDeviation_) +
           squared(std::log(elongationOf(look) / elongation_) / elongationDeviation_);
}

}  // namespace blobscope
