#include "detect/signal_filters.hpp"

#include <numbers>

namespace blobscope {
namespace {

Signal planeLike(Formula formula, const cl::Buffer& values) {
    formula.kind = Formula::plane;
    return {formula, {}, values};
}

}  // namespace

Signal SignalFilters::apply(Signal signal, const DetectSettings& settings) {
    const Size size = signal.formula.size();
    const auto atLeastOne = [&](double percent) { return std::max(percentToRadius(percent, size), 1); };
    const bool local = settings.mode == Mode::local;
    const bool spots = settings.spotRadius > 0 && (local || settings.mode == Mode::background);
    const int blur = percentToRadius(settings.blur, size);

    // Spots are read from a plane, which a blur of no width also makes.
    if (blur > 0 || (spots && !local)) signal = boxMean(signal, blur, false);
    if (local) signal = boxMean(signal, atLeastOne(settings.radius), true);
    return spots ? keepSpots(signal, atLeastOne(settings.spotRadius)) : signal;
}

Signal SignalFilters::boxMean(const Signal& signal, int radius, bool subtract) {
    const Formula& formula = signal.formula;
    kernels_.reserve(sums_, Size{formula.spans + 2, formula.height}.area() * sizeof(cl_int16));
    kernels_.reserve(means_, formula.planeBytes());
    kernels_.run("sumRows", 1, formula.height, formula, signal.pixels, signal.plane, sums_);
    // A strip first adds up a whole window, so strips grow with the window.
    const int strip = std::max(2 * radius, kernels_.onGpu() ? 4 : 16);
    kernels_.run("boxMean", formula.spans, divideUp(formula.height, strip), formula, signal.pixels,
                 signal.plane, sums_, radius, strip, cl_int{subtract}, means_);
    return planeLike(formula, means_);
}

Signal SignalFilters::keepSpots(const Signal& plane, int radius) {
    const Formula& formula = plane.formula;
    const auto diagonal = static_cast<cl_int>(std::lround(radius / std::numbers::sqrt2));
    kernels_.reserve(spots_, formula.planeBytes());
    kernels_.run("keepSpots", formula.spans, formula.height, formula, plane.pixels, plane.plane, radius,
                 diagonal, spots_);
    return planeLike(formula, spots_);
}

}  // namespace blobscope
