#include "detect/inspector.hpp"

namespace blobscope {
namespace {

Size shrunkTo(int longestSide, Size size) {
    const int longest = std::max({size.width, size.height, longestSide});
    return {std::max(size.width * longestSide / longest, 1),
            std::max(size.height * longestSide / longest, 1)};
}

bool isSigned(Mode mode) {
    return mode == Mode::background || mode == Mode::local;
}

struct StageView {
    std::optional<Signal> signal;
    LumaRange range;  // the values to show as black and white
};

// Whatever the threshold, it lies halfway from the ground's grey to black or white.
StageView differenceView(const Signal& signal, const DetectSettings& inForce) {
    if (inForce.mode == Mode::level) return {};
    const double reach = 2 * std::max<double>(inForce.threshold.value_or(0), 1 / stepsPerLuma);
    return {signal, isSigned(inForce.mode) ? LumaRange{-reach, reach} : LumaRange{reach, 0}};
}

}  // namespace

void Inspector::inspect(const Signal& input, const StageSignals& stages, const Signal& mask,
                        const InspectionNeeds& needs, Inspection& out) {
    if (needs.histogram) out.histogram = histogram(stages.cut, out);
    constexpr double restlessNoise = 40;
    constexpr double sureDeviations = 8;
    const std::array<StageView, stageCount> views{{{input, out.lumaRange},
                                                   {stages.background, out.lumaRange},
                                                   {stages.noise, {0, restlessNoise * out.lumaRange.unit()}},
                                                   differenceView(stages.cut, out.inForce),
                                                   {stages.evidence, {0, sureDeviations}},
                                                   {mask, {}}}};
    for (std::size_t i = 0; i < stageCount; ++i) {
        const auto& [signal, range] = views[i];
        if (!signal) continue;
        const auto stage = static_cast<Stage>(i);
        const Size size = signal->formula.size();
        if (needs.thumbnails) out.thumbnails[i] = picture(*signal, range, shrunkTo(192, size));
        if (needs.stage == stage && stage != Stage::input) out.stage = picture(*signal, range, size);
    }
}

// A difference counts by its size, on the sides that the polarity looks at.
Histogram Inspector::histogram(const Signal& signal, const Inspection& state) {
    const Mode mode = state.inForce.mode;
    Histogram result;
    if (mode == Mode::level) result = {.low = state.lumaRange.black, .high = state.lumaRange.white};
    if (isSigned(mode))
        result.high = state.thresholdIsPercent ? 100 : state.lumaRange.white - state.lumaRange.black;

    const Polarity sides = isSigned(mode) ? state.inForce.polarity : Polarity::bright;
    const Size size = shrunkTo(320, signal.formula.size());
    const Frame first =
        picture(signal, {result.low, sides == Polarity::dark ? -result.high : result.high}, size);
    const Frame second = sides == Polarity::both ? picture(signal, {0, -result.high}, size) : first;
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* a = first.lumaRow(y);
        const std::uint8_t* b = second.lumaRow(y);
        for (int x = 0; x < size.width; ++x) ++result.counts[std::max(a[x], b[x])];
    }
    return result;
}

// The kernel picks the rows, and the host the columns.
Frame Inspector::picture(const Signal& signal, LumaRange range, Size size) {
    const auto& [formula, pixels, plane] = signal;
    Frame rows = makeFrame({.size = {formula.width, size.height}});
    const std::span<std::uint8_t> bytes = rows.memory->bytes();
    const auto black = static_cast<float>(range.black * stepsPerLuma);
    const auto scale = static_cast<float>(255 / (range.white * stepsPerLuma - black));
    kernels_.reserve(rows_, bytes.size());
    kernels_.run("paintSignal", formula.spans, size.height, formula, pixels, plane, black, scale, rows_);
    kernels_.read(rows_, bytes);
    if (size.width == formula.width) return rows;

    Frame small = makeFrame({.size = size});
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* from = rows.lumaRow(y);
        std::uint8_t* to = small.lumaRow(y);
        for (int x = 0; x < size.width; ++x) to[x] = from[(2 * x + 1) * formula.width / (2 * size.width)];
    }
    return small;
}

}  // namespace blobscope
