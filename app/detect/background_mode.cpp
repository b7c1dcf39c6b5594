#include "detect/background_mode.hpp"

#include "detect/background_priming.hpp"

namespace blobscope {

void BackgroundMode::prime(std::span<const Frame> samples, LumaRange range, const DetectSettings& settings) {
    spotTuner_ = {};
    spotThreshold_.reset();
    model_.reset();
    usualPolarity_ = Polarity::both;
    if (samples.empty()) return;
    PrimedBackground primed = primeBackground(samples, range, settings, kernels_, tools_);
    model_ = std::move(primed.model);
    usualPolarity_ = primed.polarity;
}

Evidence BackgroundMode::evidence(const Shot& shot, const DetectSettings& settings) {
    if (!model_ || model_->size() != shot.size()) model_.emplace(kernels_, shot.picture.layout);
    settings_ = settings;
    if (settings.polarity == Polarity::automatic) settings_.polarity = usualPolarity_;
    // What counts as a spot must not be learned as ground either.
    if (settings.spotRadius > 0 && !settings.threshold) settings_.threshold = spotThreshold_;
    model_->judge(shot, settings_);
    filtered_.reset();
    if (percentToRadius(settings.blur, shot.size()) > 0 || settings.spotRadius > 0)
        filtered_ = filteredDifference(shot.size());

    // The model's own thresholds let no noise through, but a given one may.
    Evidence found{
        .inForce = settings,
        .doubt = settings.threshold ? doubtOf(model_->pixelNoise(), model_->contrast(), settings) : 0,
        .seesSubjects = model_->contrast() > 0};
    // A spot is a fingertip that presses or one that hovers by its height alone, so one threshold cuts them
    // all.
    if (filtered_ && settings.spotRadius > 0) {
        const double unit = settings.comparison == Comparison::ratio ? 1 : shot.range.unit();
        spotTuner_.observe(tools_.survey(*filtered_, settings), 0, settings, unit);
        spotTuner_.choose(found.inForce);
        nextSpotThreshold_ = found.inForce.threshold;
        found = spotTuner_.evidence(found.inForce);
        found.mask = &tools_.masks.make(*filtered_, limitsAboutZero(found.inForce), settings);
        return found;
    }
    found.inForce.polarity = settings_.polarity;
    found.inForce.threshold = settings.threshold.value_or(typicalThreshold(shot.range.unit()));
    found.mask =
        &tools_.masks.make(shot.size(), settings, [&](const cl::Buffer& allowed, const cl::Buffer& words) {
            model_->planes().cut(filtered_ ? filtered_->plane : cl::Buffer(), allowed, words);
        });
    return found;
}

Signal BackgroundMode::filteredDifference(Size size) {
    model_->planes().writeDifference(difference_);
    return tools_.filters.apply(planeSignal(size, difference_), settings_);
}

// Each place has a threshold of its own. This one is for the slider to start from.
double BackgroundMode::typicalThreshold(double unit) const {
    const double floor = settings_.noiseMargin * std::max(model_->pixelNoise(), leastNoise * unit);
    if (settings_.comparison == Comparison::difference)
        return std::min(std::max(floor, settings_.contrastShare / 100 * model_->contrast()), 255.0);
    constexpr double percentOfMidGrey = 1.28;  // in lumas
    return std::min(
        std::max(floor / unit / percentOfMidGrey, settings_.contrastShare * model_->relativeContrast()),
        255.0);
}

StageSignals BackgroundMode::stages(const Shot& shot, bool cutOnly) {
    const Signal cut = filtered_ ? *filtered_ : filteredDifference(shot.size());
    if (cutOnly) return {cut};
    BackgroundPlanes& planes = model_.value().planes();
    planes.paintGround(planes.report().camera, groundPicture_);
    planes.writeRoots(SeenPlane::noise, noise_);
    planes.writeRoots(SeenPlane::substance, deviations_);
    return {.cut = cut,
            .background = lumaSignal({{.size = shot.size(), .deep = true}, groundPicture_}),
            .noise = planeSignal(shot.size(), noise_),
            .evidence = planeSignal(shot.size(), deviations_)};
}

void BackgroundMode::learn(const Shot& shot) {
    model_.value().learn(shot, settings_);
    if (settings_.spotRadius == 0) return;
    spotThreshold_ = nextSpotThreshold_;
    if (shot.historyDue) spotTuner_.remember();
}

void BackgroundMode::setBackground(const Frame& picture, LumaRange range) {
    model_.emplace(kernels_, picture.layout).adopt({tools_.uploader.upload(picture), range}, {});
    kernels_.queue().finish();
}

Frame BackgroundMode::background() {
    return model_ ? pictureOf(*model_, model_->camera(), kernels_) : Frame{};
}

}  // namespace blobscope
