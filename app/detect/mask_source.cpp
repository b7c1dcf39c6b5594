#include "detect/mask_source.hpp"

#include <algorithm>
#include <cmath>

namespace blobscope {
namespace {

LumaCut cutAt(double threshold, Polarity polarity, bool deep) {
    const double level = deep ? threshold * 257 : threshold;
    const double samples = deep ? 65536 : 256;
    const auto below = static_cast<cl_uint>(std::clamp(std::ceil(level), 0.0, samples));
    const auto notAbove = static_cast<cl_uint>(std::clamp(std::floor(level) + 1, 0.0, samples));
    const cl_uint above = static_cast<cl_uint>(samples) - notAbove;
    if (polarity == Polarity::bright) return {notAbove, above, deep};
    // The range wraps around from white to black.
    if (polarity == Polarity::both) return {notAbove, above + below, deep};
    return {0, below, deep};
}

}  // namespace

MaskSource makeMaskSource(const DeviceFrame& picture, const BitMask* mask, const DetectSettings& settings) {
    return {.size = picture.layout.size,
            .luma = picture.pixels,
            .given = mask ? mask->words : cl::Buffer(),
            .cut = cutAt(settings.threshold.value_or(0), settings.polarity, picture.layout.deep)};
}

}  // namespace blobscope
