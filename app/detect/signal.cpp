#include "detect/signal.hpp"

#include "core/luma_weights.hpp"

namespace blobscope {

Signal lumaSignal(const DeviceFrame& picture) {
    return {Formula(Formula::luma, picture.layout), picture.pixels, {}};
}

Signal colorSignal(const DeviceFrame& picture, Rgb target) {
    const auto [red, blue] = lumaWeightsOf(picture.layout.matrix);
    const double luma = red * target.red + (1 - red - blue) * target.green + blue * target.blue;
    Formula formula(Formula::colorDistance, picture.layout);
    formula.targetLuma = stepsPerLuma * luma;
    formula.targetBlue = stepsPerLuma * (128 + (target.blue - luma) / (2 - 2 * blue));
    formula.targetRed = stepsPerLuma * (128 + (target.red - luma) / (2 - 2 * red));
    return {formula, picture.pixels, {}};
}

Signal maskSignal(const BitMask& mask) {
    return {Formula(Formula::bits, {mask.size}), {}, mask.words};
}

}  // namespace blobscope
