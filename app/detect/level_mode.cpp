#include "detect/level_mode.hpp"

#include "detect/quantile.hpp"

namespace blobscope {
namespace {

// Above what one hump of any shape reaches: 0.75 for an even slope.
constexpr double clearSplit = 0.82;

}  // namespace

CutLimits LevelMode::limitsOf(const DetectSettings& inForce, double ground) {
    const double level = inForce.threshold.value_or(0) * stepsPerLuma;
    if (inForce.polarity == Polarity::dark) return {.below = static_cast<float>(std::ceil(level))};
    if (inForce.polarity == Polarity::bright) return {.above = static_cast<float>(std::floor(level))};
    const double mirrored = 2 * ground * stepsPerLuma - level;
    return {static_cast<float>(std::min(level, mirrored)), static_cast<float>(std::max(level, mirrored))};
}

bool LevelMode::suits(const Survey& luma, double unit) {
    const double across = quantile(luma.samples, 0.9) - quantile(luma.samples, 0.1);
    const bool uneven = across > luma.usualSpan() + 10 * unit;
    return !uneven || luma.split().clarity >= clearSplit;
}

Evidence LevelMode::evidence(const Shot& shot, const DetectSettings& settings) {
    signal_ = tools_.filters.apply(lumaSignal(shot.picture), settings);
    DetectSettings inForce = settings;
    double ground = 0;
    surveyed_ = ContrastTuner::isNeeded(settings) || settings.polarity == Polarity::both;
    if (surveyed_) {
        const Survey luma = tools_.survey(signal_, settings);
        ground = roughMedian(luma.samples);
        tuner_.observe(luma, ground, settings, shot.range.unit());
        choose(luma, ground, shot.range.unit(), inForce);
    }
    Evidence found = tuner_.evidence(inForce);
    if (signal_.formula.kind != Formula::luma || !MaskMaker::onlyCuts(inForce, shot.size())) {
        found.mask = &tools_.masks.make(signal_, limitsOf(inForce, ground), inForce);
    }
    return found;
}

void LevelMode::choose(const Survey& luma, double ground, double unit, DetectSettings& settings) const {
    const double floor = settings.noiseMargin * tuner_.noise();
    if (!settings.threshold && settings.polarity == Polarity::both) {
        settings.threshold = levelForBothSides(ground, floor);
    }
    if (!settings.threshold) {
        // Otsu's split cuts through the ground when the subjects are too few to form a class, or absent.
        const Survey::Split split = luma.split();
        const bool grainy = luma.usualSpan() > 3 * tuner_.noise();
        const bool plainGround = tuner_.noise() < 8 * unit || grainy || tuner_.seesSubjects();
        settings.threshold = split.level;
        if (split.clarity < clearSplit && plainGround) {
            if (settings.polarity == Polarity::automatic) settings.polarity = tuner_.strongerSide();
            const double step = std::max(floor, tuner_.contrast(settings.polarity) / 2);
            settings.threshold =
                std::clamp(ground + (settings.polarity == Polarity::bright ? step : -step), 0.0, 255.0);
        }
    }
    if (settings.polarity == Polarity::automatic) {
        settings.polarity = tuner_.usualGround() >= *settings.threshold ? Polarity::dark : Polarity::bright;
    }
}

// Halfway to the fainter kind of subject, on the side of the ground that has more room.
double LevelMode::levelForBothSides(double ground, double floor) const {
    const auto [weaker, stronger] =
        std::minmax({tuner_.contrast(Polarity::dark), tuner_.contrast(Polarity::bright)});
    const double step = std::max(floor, (weaker > 2 * floor ? weaker : stronger) / 2);
    return std::clamp(ground < 128 ? ground + step : ground - step, 0.0, 255.0);
}

}  // namespace blobscope
