// Goal: one way from values to luma for a whole source, which clips nothing and loses no subject in depth.
// Method: pages without a set range are all read once, for their extremes. Subjects are the rare values, so
// the skew of a few moments tells whether they are darker or brighter than their ground.
#include <algorithm>
#include <cmath>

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
    float highest = -HUGE_VALF;
    for (const TiffImage& image : images) {
        if (image.hasSetRange || stop.stop_requested()) continue;
        forEachValue(image, [&](float value) {
            scale.black = std::min(scale.black, value);
            highest = std::max(highest, value);
        });
    }
    if (highest > scale.black) scale.white = whiteFor(highest);
    const auto hasDepth = [](const TiffImage& image) { return image.slices.size() > 1; };
    scale.darkSubjects = std::ranges::any_of(images, hasDepth) && hasDarkSubjects(images);
    return scale;
}

}  // namespace blobscope
