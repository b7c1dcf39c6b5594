#include "detect/signal.hpp"

namespace blobscope {
namespace {

struct LumaWeights {
    double red;
    double blue;
};

LumaWeights lumaWeightsOf(ColorMatrix matrix) {
    if (matrix == ColorMatrix::bt709) return {0.2126, 0.0722};
    if (matrix == ColorMatrix::bt2020) return {0.2627, 0.0593};
    return {0.299, 0.114};
}

}  // namespace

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
