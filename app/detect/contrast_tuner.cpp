#include "detect/contrast_tuner.hpp"

#include <tuple>

#include "detect/history.hpp"
#include "detect/quantile.hpp"

namespace blobscope {
namespace {

constexpr double leastBlurredNoise = 1;

bool sameSignal(const DetectSettings& a, const DetectSettings& b) {
    const auto recipe = [](const DetectSettings& s) {
        return std::tie(s.comparison, s.radius, s.blur, s.spotRadius, s.include, s.exclude);
    };
    return recipe(a) == recipe(b);
}

}  // namespace

bool ContrastTuner::isNeeded(const DetectSettings& settings) {
    return !settings.threshold || !settings.minArea || settings.polarity == Polarity::automatic;
}

void ContrastTuner::observe(const Survey& survey, double ground, const DetectSettings& settings,
                            double unit) {
    settings_ = settings;
    ground_ = ground;
    noise_ = survey.noise(ground, (settings.blur > 0 ? leastBlurredNoise : leastNoise) * unit);
    dark_.now = static_cast<float>(survey.contrast(Polarity::dark, ground, settings.noiseMargin * noise_));
    bright_.now =
        static_cast<float>(survey.contrast(Polarity::bright, ground, settings.noiseMargin * noise_));

    const History none;
    const History& past = sameSignal(history_.recipe, settings) ? history_ : none;
    const auto usual = [&](std::vector<float> contrasts, float now) {
        if (seesSubjects()) contrasts.push_back(now);
        return quantile(std::move(contrasts), 0.75);
    };
    dark_.usual = usual(past.dark, dark_.now);
    bright_.usual = usual(past.bright, bright_.now);
    usualGround_ = past.ground.empty() ? ground : median(past.ground);
}

void ContrastTuner::remember() {
    if (!sameSignal(history_.recipe, settings_)) history_ = {.recipe = settings_};
    appendToHistory(history_.ground, ground_);
    if (!seesSubjects()) return;
    appendToHistory(history_.dark, dark_.now);
    appendToHistory(history_.bright, bright_.now);
}

void ContrastTuner::choose(DetectSettings& settings) const {
    // Never both: a filter gives each subject a halo on the other side.
    if (settings.polarity == Polarity::automatic) settings.polarity = strongerSide();
    if (settings.threshold) return;
    const float contrast = std::max(settings.polarity == Polarity::bright ? 0 : dark_.usual,
                                    settings.polarity == Polarity::dark ? 0 : bright_.usual);
    settings.threshold =
        std::min(std::max(settings.noiseMargin * noise_, settings.contrastShare / 100 * contrast), 255.0);
}

Evidence ContrastTuner::evidence(const DetectSettings& inForce) const {
    return {.inForce = inForce,
            .doubt = doubtOf(noise_, std::max(dark_.usual, bright_.usual), inForce),
            .seesSubjects = seesSubjects()};
}

CutLimits limitsAboutZero(const DetectSettings& inForce) {
    const auto threshold = static_cast<float>(inForce.threshold.value_or(0) * stepsPerLuma);
    CutLimits limits;
    if (inForce.polarity != Polarity::bright) limits.below = -threshold;
    if (inForce.polarity != Polarity::dark) limits.above = threshold;
    return limits;
}

double doubtOf(double noise, double contrast, const DetectSettings& settings) {
    return std::pow(1.5 * settings.noiseMargin * noise / std::max(contrast, 1e-3), 2);
}

}  // namespace blobscope
