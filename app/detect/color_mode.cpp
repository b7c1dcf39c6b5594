#include "detect/color_mode.hpp"

#include "detect/quantile.hpp"

namespace blobscope {

Evidence ColorMode::evidence(const Shot& shot, const DetectSettings& settings) {
    signal_ = tools_.filters.apply(colorSignal(shot.picture, settings.color), settings);
    // Chroma is coarse and noisy, so it takes a good part of a speck's area to be sure of a subject.
    Evidence found{.inForce = settings, .doubt = 0.3};
    found.inForce.polarity = Polarity::dark;
    // Less than halfway to the picture's usual colour, and never as far as the next hue.
    const double threshold =
        settings.threshold
            ? *settings.threshold
            : std::clamp(0.45 * roughMedian(tools_.survey(signal_, settings).samples), 15.0, 70.0);
    found.inForce.threshold = threshold;
    found.mask =
        &tools_.masks.make(signal_, {.below = static_cast<float>(threshold * stepsPerLuma)}, settings);
    return found;
}

StageSignals ColorMode::stages(const Shot& /*shot*/, bool /*cutOnly*/) {
    return {signal_};
}

}  // namespace blobscope
