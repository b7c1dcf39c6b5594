#include "detect/mask_source.hpp"

#include <algorithm>
#include <cmath>

namespace blobscope {
namespace {

// Dark is all that is not above the last dark sample.
LumaCut cutAt(double threshold, Polarity polarity, bool deep) {
    const double exact = deep ? threshold * 257 : threshold;
    const cl_uint white = deep ? 65535 : 255;
    const bool bright = polarity == Polarity::bright;
    const double level = bright ? std::floor(exact) : std::ceil(exact) - 1;
    if (level < 0) return {white, deep, bright};
    return {static_cast<cl_uint>(std::min<double>(level, white)), deep, !bright};
}

}  // namespace

MaskSource makeMaskSource(const DeviceFrame& picture, const BitMask* mask, const DetectSettings& settings) {
    const FrameLayout& layout = picture.layout;
    if (mask) return {layout.size, picture.pixels, mask->words, {.deep = layout.deep}};
    return {layout.size,
            picture.pixels,
            {},
            cutAt(settings.threshold.value_or(0), settings.polarity, layout.deep)};
}

}  // namespace blobscope
