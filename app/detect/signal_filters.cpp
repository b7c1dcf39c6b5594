#include "detect/signal_filters.hpp"

#include <numbers>

namespace blobscope {
Signal SignalFilters::apply(Signal signal, const DetectSettings& settings) {
    const Size size = signal.formula.size();
    const auto atLeastOne = [&](double percent) { return std::max(percentToRadius(percent, size), 1); };
    const bool local = settings.mode == Mode::local;
    const bool spots = settings.spotRadius > 0 && (local || settings.mode == Mode::background);
    const int blur = percentToRadius(settings.blur, size);

    if (blur > 0) signal = boxMean(signal, blur, false);
    if (local) signal = boxMean(signal, atLeastOne(settings.radius), true);
    return spots ? keepSpots(signal, atLeastOne(settings.spotRadius)) : signal;
}

Signal SignalFilters::boxMean(const Signal& signal, int radius, bool subtract) {
    const Formula& formula = signal.formula;
    // A processor prefetches only a few rows at a time.
    const int blockHeight = kernels_.onGpu() ? 16 : 8;
    const int blocks = divideUp(formula.height, blockHeight);
    const int quads = formula.spans * spanWidth / 4;
    const auto reserveSpans = [&](cl::Buffer& buffer, Size spans) {
        kernels_.reserve(buffer, spans.area() * sizeof(cl_int16));
    };
    reserveSpans(rowSums_, {formula.spans + 2, formula.height});
    reserveSpans(columnSums_, {formula.spans, formula.height});
    reserveSpans(blockSums_, {formula.spans, blocks});
    reserveSpans(blocksAbove_, {formula.spans, blocks});
    reserveSpans(means_, {formula.spans, formula.height});

    kernels_.run("sumRows", 1, formula.height, formula, signal.pixels, signal.plane, rowSums_);
    kernels_.run("sumColumns", formula.spans, blocks, formula, rowSums_, radius, blockHeight, columnSums_,
                 blockSums_);
    kernels_.run("sumBlocks", quads, 1, blockSums_, quads, blocks, blocksAbove_);
    kernels_.run("boxMean", formula.spans, formula.height, formula, signal.pixels, signal.plane, columnSums_,
                 blocksAbove_, radius, blockHeight, cl_int{subtract}, means_);
    return planeSignal(formula.size(), means_);
}

Signal SignalFilters::keepSpots(const Signal& plane, int radius) {
    const Formula& formula = plane.formula;
    const auto diagonal = static_cast<cl_int>(std::lround(radius / std::numbers::sqrt2));
    // The sums are spent, and their memory is large enough.
    kernels_.run("keepSpots", formula.spans, formula.height, formula, plane.pixels, plane.plane, radius,
                 diagonal, columnSums_);
    return planeSignal(formula.size(), columnSums_);
}

}  // namespace blobscope
