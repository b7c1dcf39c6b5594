#include "detect/signal.hpp"

#include "core/luma_weights.hpp"

namespace blobscope {

cl::Program buildSignalProgram(const Device& device, const std::string& options) {
    return device.program({"spans.cl", "signal.cl", "filters.cl", "morphology.cl"}, options);
}

Signal lumaSignal(const DeviceFrame& picture) {
    return {Formula(Formula::luma, picture.layout), picture.pixels, {}};
}

Signal colorSignal(const DeviceFrame& picture, Rgb target) {
    const auto [red, blue] = lumaWeightsOf(picture.layout.matrix);
    const double luma = red * target.red + (1 - red - blue) * target.green + blue * target.blue;
    Formula formula(Formula::colorDistance, picture.layout);
    formula.targetLuma = stepsPerLuma * luma;
    formula.targetBlue = stepsPerLuma * (target.blue - luma) / (2 - 2 * blue);
    formula.targetRed = stepsPerLuma * (target.red - luma) / (2 - 2 * red);
    // White in the shade is grey, so only a clear hue can be followed there.
    constexpr double clearHue = 40 * stepsPerLuma;
    constexpr double deepestShade = 0.3;
    const double hue = std::min(std::hypot(formula.targetBlue, formula.targetRed) / clearHue, 1.0);
    formula.deepestShade = std::lerp(1.0, deepestShade, hue);
    return {formula, picture.pixels, {}};
}

Signal planeSignal(Size size, const cl::Buffer& values) {
    return {Formula(Formula::plane, {size}), {}, values};
}

Signal maskSignal(const BitMask& mask) {
    return {Formula(Formula::bits, {mask.size}), {}, mask.words};
}

}  // namespace blobscope
