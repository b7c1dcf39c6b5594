#include "detect/samples.hpp"

#include "detect/lighting.hpp"
#include "detect/quantile.hpp"

namespace blobscope {
namespace {

// The luma that this share of the frame is darker than.
float lumaLevel(const Frame& frame, double share) {
    return roughQuantile(probePlaces(frame.layout.size), share,
                         [&](int place) { return lumaAtPlace(frame, place); });
}

}  // namespace

std::vector<Frame> usableSamples(std::span<const Frame> samples) {
    const std::size_t count = std::min<std::size_t>(samples.size(), mostBackgroundSamples);
    std::vector<Frame> usable;
    std::vector<float> levels;
    for (std::size_t i = 0; i < count; ++i) {
        const Frame& sample = samples[i * samples.size() / count];
        if (sample.layout != samples.front().layout) continue;
        usable.push_back(sample);
        levels.push_back(lumaLevel(sample, 0.75));
    }
    const float dark = quantile(std::move(levels), 0.75) / 4;
    std::erase_if(usable, [&](const Frame& sample) { return lumaLevel(sample, 0.75) < dark; });
    return usable;
}

std::optional<PlainGround> PlainGround::find(const Survey& background, const Survey& frame, Polarity side,
                                             double unit) {
    const double luma = median(background.samples);
    const auto onGround = std::ranges::count_if(
        background.samples, [&](float sample) { return std::abs(sample - luma) < 8 * unit; });
    if (4 * onGround < 3 * std::ssize(background.samples)) return std::nullopt;
    const double noise = frame.noise(median(frame.samples), leastNoise * unit);
    const double contrast = background.contrast(side, luma, 10 * noise);
    if (contrast == 0) return std::nullopt;
    return PlainGround(luma, side == Polarity::dark ? -contrast : contrast);
}

DetectSettings PlainGround::cut() const {
    DetectSettings settings;
    settings.mode = Mode::level;
    settings.polarity = contrast_ < 0 ? Polarity::dark : Polarity::bright;
    settings.threshold = luma_ + contrast_ / 4;
    settings.minArea = 4;
    settings.close = 0;
    return settings;
}

Frame PlainGround::picture(Size size) const {
    Frame frame = makeFrame({.size = size, .deep = true});
    std::fill_n(frame.lumaRow<std::uint16_t>(0), frame.layout.lumaBytes() / sizeof(std::uint16_t),
                static_cast<std::uint16_t>(luma_ * stepsPerLuma));
    return frame;
}

std::vector<bool> PlainGround::findSubjects(const Detection& things, const Frame& background,
                                            std::span<const Frame> samples, bool still) const {
    std::vector<bool> subjects(things.blobs.size());
    if (still) {
        std::transform(things.blobs.begin(), things.blobs.end(), subjects.begin(), [&](const Blob& thing) {
            return !touchesBorder(thing.box, background.layout.size) &&
                   thing.area > 0.3 * thing.box.width * thing.box.height;
        });
        return subjects;
    }
    for (const Frame& sample : samples) {
        const double ground = lumaLevel(sample, 0.5);
        std::vector<int> bared(subjects.size());
        for (const Run& run : things.runs) {
            for (int x = run.x; x < run.x + static_cast<int>(run.length); ++x) {
                bared[run.blob] += (background.lumaAt(x, run.y) - luma_) / contrast_ > 0.5 &&
                                   std::abs((sample.lumaAt(x, run.y) - ground) / contrast_) < 0.125;
            }
        }
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            if (bared[i] > 1 + 0.02 * things.blobs[i].area) subjects[i] = true;
        }
    }
    return subjects;
}

bool showsMovement(const Survey& difference, double unit) {
    const auto [lowest, highest] = difference.extent();
    return std::max(-lowest, highest) > 8 * difference.noise(0, leastNoise * unit);
}

}  // namespace blobscope
