#include "detect/auto_tuner.hpp"

#include "detect/quantile.hpp"

namespace blobscope {
namespace {

constexpr double leastBlurredNoise = 1;
// Above what one hump of any shape reaches: 0.75 for an even slope.
constexpr double clearSplit = 0.82;
// At the segmenter's pace these are about a minute and three seconds.
constexpr std::size_t historyLength = 400;
constexpr std::size_t latelyLength = 20;

template <typename Item>
void appendToHistory(std::vector<Item>& history, Item item) {
    if (history.size() == historyLength) history.erase(history.begin());
    history.push_back(item);
}

// The mean over all blob pixels of their blob's area. Specks hardly move it.
float typicalArea(std::span<const Blob> blobs) {
    double pixels = 0;
    double squares = 0;
    for (const Blob& blob : blobs) {
        pixels += blob.area;
        squares += static_cast<double>(blob.area) * blob.area;
    }
    return static_cast<float>(squares / pixels);
}

}  // namespace

Mode AutoTuner::modeForPicture(const Survey& luma, double unit) {
    const double across = quantile(luma.samples, 0.9) - quantile(luma.samples, 0.1);
    const bool uneven = across > luma.usualSpan() + 10 * unit;
    return uneven && luma.split().clarity < clearSplit ? Mode::local : Mode::level;
}

bool AutoTuner::needsSurvey(const DetectSettings& settings) {
    return !settings.threshold || !settings.minArea ||
           (settings.polarity == Polarity::automatic && settings.mode != Mode::color) ||
           (settings.polarity == Polarity::both && settings.mode == Mode::level);
}

void AutoTuner::observe(const Survey& survey, const DetectSettings& settings, double unit, double doubt) {
    unit_ = unit;
    overlooks_ = false;
    ground_ = settings.mode == Mode::background ? 0 : roughMedian(survey.samples);
    noise_ = doubt * survey.noise(ground_, (settings.blur > 0 ? leastBlurredNoise : leastNoise) * unit);
    if (settings.mode == Mode::level) {
        split_ = survey.split();
        grainy_ = survey.usualSpan() > 3 * noise_;
    }
    if (settings.mode == Mode::local) ground_ = 0;
    const double floor = settings.noiseMargin * noise_;
    now_ = {static_cast<float>(survey.contrast(Polarity::dark, ground_, floor)),
            static_cast<float>(survey.contrast(Polarity::bright, ground_, floor))};
    sumUpHistory();
}

void AutoTuner::overlook(Polarity side) {
    (side == Polarity::dark ? now_.dark : now_.bright) = 0;
    overlooks_ = true;
    sumUpHistory();
}

void AutoTuner::remember(std::span<const Blob> blobs) {
    if (seesAnything()) appendToHistory(contrastHistory_, now_);
    appendToHistory(groundHistory_, static_cast<float>(ground_));
    if (!blobs.empty()) {
        appendToHistory(areaHistory_, typicalArea(blobs));
    } else if (seesAnything()) {
        // Something is there, yet nothing was kept: the subjects are smaller than thought.
        appendToHistory(areaHistory_, 0.0F);
    }
}

void AutoTuner::trustHistory() {
    const std::size_t count = contrastHistory_.size();
    if (count < 3) return;
    sumUpHistory();
    trustedSides_ = sidesOf(usual_, usual_);
    for (std::size_t i = count; i < historyLength; ++i) {
        contrastHistory_.push_back(contrastHistory_[i - count]);
    }
}

void AutoTuner::rescale(float gain) {
    const auto scale = [gain](Contrasts& contrasts) {
        contrasts = {contrasts.dark * gain, contrasts.bright * gain};
    };
    std::ranges::for_each(contrastHistory_, scale);
    for (Contrasts* contrasts : {&now_, &usual_, &lately_}) scale(*contrasts);
}

void AutoTuner::sumUpHistory() {
    const auto sumUp = [&](float Contrasts::*side) {
        std::vector<float> values;
        values.reserve(contrastHistory_.size() + 1);
        for (const Contrasts& past : contrastHistory_) values.push_back(past.*side);
        if (seesAnything() || values.empty()) values.push_back(now_.*side);
        const auto latest = std::span(values).last(std::min(values.size(), latelyLength));
        lately_.*side = std::ranges::max(latest);
        usual_.*side = quantile(std::move(values), 0.75);
        lately_.*side = std::max(lately_.*side, usual_.*side);
    };
    sumUp(&Contrasts::dark);
    sumUp(&Contrasts::bright);
    usualGround_ = groundHistory_.empty() ? ground_ : median(groundHistory_);
    usualArea_ = median(areaHistory_);
}

void AutoTuner::choose(DetectSettings& settings, Size size) const {
    if (settings.mode == Mode::level) {
        chooseLevel(settings);
    } else if (settings.mode == Mode::color) {
        // Less than halfway to the picture's usual colour, and never as far as the next hue.
        if (!settings.threshold) settings.threshold = std::clamp(0.45 * ground_, 15.0, 70.0);
        settings.polarity = Polarity::dark;
    } else {
        chooseContrast(settings);
    }
    if (!settings.minArea) settings.minArea = chooseMinArea(settings, size);
}

void AutoTuner::chooseLevel(DetectSettings& settings) const {
    if (!settings.threshold && settings.polarity == Polarity::both) {
        settings.threshold = levelForBothSides(settings.noiseMargin * noise_);
    }
    // Otsu's split cuts through the ground when the subjects are too few to form a class, or absent.
    const bool plainGround = noise_ < 8 * unit_ || grainy_ || seesAnything();
    if (!settings.threshold && split_.clarity < clearSplit && plainGround) {
        if (settings.polarity == Polarity::automatic) {
            settings.polarity = sidesOf(usual_, std::nullopt);
        }
        const bool bright = settings.polarity == Polarity::bright;
        const double step =
            std::max<double>(settings.noiseMargin * noise_, (bright ? now_.bright : now_.dark) / 2);
        settings.threshold = std::clamp(ground_ + (bright ? step : -step), 0.0, 255.0);
    }
    if (!settings.threshold) settings.threshold = split_.level;
    if (settings.polarity == Polarity::automatic) {
        settings.polarity = usualGround_ >= *settings.threshold ? Polarity::dark : Polarity::bright;
    }
}

// Halfway to the fainter kind of subject, on the side of the ground that has more room.
double AutoTuner::levelForBothSides(double floor) const {
    const auto [weaker, stronger] = std::minmax(now_.dark, now_.bright);
    const double step = std::max<double>(floor, (weaker > 2 * floor ? weaker : stronger) / 2);
    return std::clamp(ground_ < 128 ? ground_ + step : ground_ - step, 0.0, 255.0);
}

// The stronger side, or both if `rival` comes near it on the other.
Polarity AutoTuner::sidesOf(Contrasts usual, std::optional<Contrasts> rival) {
    const bool dark = usual.dark >= usual.bright;
    if (rival && (dark ? rival->bright : rival->dark) >= std::max(usual.dark, usual.bright) / 2)
        return Polarity::both;
    return dark ? Polarity::dark : Polarity::bright;
}

void AutoTuner::chooseContrast(DetectSettings& settings) const {
    if (settings.polarity == Polarity::automatic) {
        // Against its neighbourhood, each subject has a halo on the other side.
        settings.polarity = settings.mode == Mode::local ? sidesOf(usual_, std::nullopt)
                                                         : trustedSides_.value_or(sidesOf(usual_, lately_));
    }
    if (settings.threshold) return;
    const float contrast = std::max(settings.polarity == Polarity::bright ? 0 : usual_.dark,
                                    settings.polarity == Polarity::dark ? 0 : usual_.bright);
    settings.threshold =
        std::min(std::max(settings.noiseMargin * noise_, settings.contrastShare / 100 * contrast), 255.0);
}

int AutoTuner::chooseMinArea(const DetectSettings& settings, Size size) const {
    constexpr double speckShare = 0.08;
    constexpr double smallestSubject = 4;
    const double side = percentToPixels(settings.speckSize, size);
    const double most = side * side;
    // The further the subjects stand above the noise, the fewer pixels it takes to be sure of one.
    const double contrast = std::max({usual_.dark, usual_.bright, 1e-3F});
    const double doubt =
        settings.mode == Mode::color ? 0.3 : std::pow(1.5 * settings.noiseMargin * noise_ / contrast, 2);
    const double wanted = std::max({smallestSubject, doubt * most, speckShare * usualArea_});
    return static_cast<int>(std::lround(std::min(wanted, most)));
}

}  // namespace blobscope
