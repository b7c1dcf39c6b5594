#include "detect/inspector.hpp"

namespace blobscope {
namespace {

Size shrunkTo(int longestSide, Size size) {
    const int longest = std::max({size.width, size.height, longestSide});
    return {std::max(size.width * longestSide / longest, 1),
            std::max(size.height * longestSide / longest, 1)};
}

}  // namespace

void Inspector::paint(const StageViews& stages, const InspectionNeeds& needs, Inspection& out) {
    for (std::size_t i = 0; i < stageCount; ++i) {
        const std::optional<StageView>& view = stages[i];
        if (!view) continue;
        const Size size = view->signal.formula.size();
        if (needs.thumbnails) out.thumbnails[i] = picture(*view, shrunkTo(192, size));
        if (needs.stage == static_cast<Stage>(i) && needs.stage != Stage::input)
            out.stage = picture(*view, size);
    }
}

Histogram Inspector::histogram(const StageView& view, Polarity sides) {
    const Size size = shrunkTo(320, view.signal.formula.size());
    const auto [low, high] = view.range;
    const Frame first = picture({view.signal, {low, sides == Polarity::dark ? -high : high}}, size);
    const Frame second = sides == Polarity::both ? picture({view.signal, {low, -high}}, size) : first;
    Histogram result{.low = low, .high = high};
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* a = first.lumaRow(y);
        const std::uint8_t* b = second.lumaRow(y);
        for (int x = 0; x < size.width; ++x) ++result.counts[std::max(a[x], b[x])];
    }
    return result;
}

// The kernel picks the rows, and the host the columns.
Frame Inspector::picture(const StageView& view, Size size) {
    const auto& [formula, pixels, plane] = view.signal;
    Frame rows = makeFrame({.size = {formula.width, size.height}});
    const std::span<std::uint8_t> bytes = rows.memory->bytes();
    const auto black = static_cast<float>(view.range.black * stepsPerLuma);
    const auto scale = static_cast<float>(255 / (view.range.white * stepsPerLuma - black));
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
