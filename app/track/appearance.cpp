#include "track/appearance.hpp"

namespace blobscope {
namespace {

constexpr double proportionTolerance = 1.25;
constexpr double firstVariation = 0.15;
constexpr double leastVariation = 0.03;
// What is uncertain even of the smallest and darkest: pixels for the lengths, then luma.
constexpr std::array<double, 4> traitResolution{0.4, 0.6, 0.6, 4};

}  // namespace

Look::Look(const Blob& blob) {
    const Axes axes = axesOf(blob.spread);
    traits = {std::sqrt(static_cast<double>(blob.area)), axes.major, axes.minor, blob.meanLuma};
}

bool Look::hasProportionsOf(const Look& other) const {
    const auto agrees = [&](double own, double others) {
        const double ratio = own / size() * other.size() / others;
        return std::max(ratio, 1 / ratio) < proportionTolerance;
    };
    return agrees(axes().major, other.axes().major) && agrees(axes().minor, other.axes().minor);
}

Appearance::Appearance(const Look& first) : usual_(first) {
    std::ranges::transform(first.traits, variances_.begin(),
                           [](double trait) { return squared(firstVariation * trait); });
}

void Appearance::learn(const Look& look, double weight, double memory) {
    const double rate = weight / std::min(++sightings_, memory);
    for (std::size_t i = 0; i < variances_.size(); ++i) {
        const double change = look.traits[i] - usual_.traits[i];
        usual_.traits[i] += rate * change;
        variances_[i] += rate / 2 * (squared(change) - variances_[i]);
    }
}

// A heavy-tailed density for each trait, so that one odd trait does not outvote the rest.
double Appearance::likeness(const Look& look) const {
    double oddness = 1;
    for (std::size_t i = 0; i < variances_.size(); ++i) {
        const double variance =
            variances_[i] + squared(leastVariation * usual_.traits[i]) + squared(traitResolution[i]);
        oddness *= 1 + squared(look.traits[i] - usual_.traits[i]) / (8 * variance);
    }
    return 1 / (oddness * oddness * oddness);
}

}  // namespace blobscope
