// Goal: one way from values to luma for a whole source, which clips only stray pixels and loses no subject in
// depth. Method: pages without a set range are all read once, for their extremes. Those of runs of pixels
// tell a hot pixel from a subject, which a quantile of all pixels cannot do for sparse spots. Subjects are
// the rare values, so the skew of a few moments tells whether they are darker or brighter than their ground.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "media/sampling.hpp"
#include "media/tiff_reader.hpp"
#include "media/tiff_samples.hpp"

namespace blobscope {
namespace {

// Passes over NaN, and over the huge values that stand for "no data".
template <typename Visit>
void forEachValue(const TiffImage& image, const Visit& visit) try {
    for (const TiffPage& page : image.slices) {
        const TiffFile file(page);
        const TiffFormat format = file.format();
        if (format.meaning == TiffFormat::Meaning::other) continue;
        TiffSamples samples(file, page.follower);
        for (int sample = 0; sample < format.channels(); ++sample) {
            for (int y = 0; y < format.size.height && image.sample.value_or(sample) == sample; ++y) {
                for (const float value : samples.row(y, sample)) {
                    if (std::abs(value) < 1e30F) visit(value);
                }
            }
        }
    }
} catch (const Error&) {
    return;  // reading reports it
}

// A picture that was converted from a usual range keeps the lumas that it had.
float whiteFor(float highest) {
    for (const float usual : {1.0F, 255.0F, 65535.0F}) {
        if (highest <= usual && highest > usual / 16) return usual;
    }
    return highest;
}

class ValueRange {
public:
    void add(float value) {
        lowest_ = std::min(lowest_, value);
        highest_ = std::max(highest_, value);
        if (++count_ >= 3) {
            runLow_ = std::min(runLow_, std::max({beforeLast_, last_, value}));
            runHigh_ = std::max(runHigh_, std::min({beforeLast_, last_, value}));
        }
        beforeLast_ = std::exchange(last_, value);
    }

    // From 0 or below. Lone pixels far beyond the rest are left out, with room for them to stand out still.
    std::pair<float, float> withoutStrays() const {
        constexpr float far = 3;  // spans
        constexpr float room = 0.25F;
        if (runHigh_ <= runLow_) return {lowest_, highest_};
        const float low = std::min(runLow_, 0.0F);
        const float span = runHigh_ - low;
        return {lowest_ < low - far * span ? std::min(runLow_ - room * (runHigh_ - runLow_), 0.0F) : lowest_,
                highest_ > runHigh_ + far * span ? runHigh_ + room * span : highest_};
    }

private:
    float lowest_ = 0;
    float highest_ = -HUGE_VALF;
    float runLow_ = HUGE_VALF;  // the extremes that three pixels in a row reach
    float runHigh_ = -HUGE_VALF;
    float last_ = 0;
    float beforeLast_ = 0;
    std::int64_t count_ = 0;
};

bool hasDarkSubjects(std::span<const TiffImage> images) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    double cubes = 0;
    for (const std::int64_t index : spreadOver(std::ssize(images), 3)) {
        forEachValue(images[index], [&](double value) {
            ++count;
            sum += value;
            squares += value * value;
            cubes += value * value * value;
        });
    }
    const double mean = sum / count;
    const double variance = squares / count - mean * mean;
    const double skew = (cubes / count - 3 * mean * variance - mean * mean * mean) / std::pow(variance, 1.5);
    constexpr double plainlyDark = -0.25;  // in doubt it is fluorescence, as most stacks in depth are
    return skew < plainlyDark;
}

}  // namespace

TiffScale chooseTiffScale(std::span<const TiffImage> images, const std::stop_token& stop) {
    TiffScale scale;
    ValueRange range;
    for (const TiffImage& image : images) {
        if (image.hasSetRange || stop.stop_requested()) continue;
        forEachValue(image, [&](float value) { range.add(value); });
    }
    const auto [lowest, highest] = range.withoutStrays();
    scale.black = lowest;
    if (highest > scale.black) scale.white = whiteFor(highest);
    const auto hasDepth = [](const TiffImage& image) { return image.slices.size() > 1; };
    scale.darkSubjects = std::ranges::any_of(images, hasDepth) && hasDarkSubjects(images);
    return scale;
}

}  // namespace blobscope
