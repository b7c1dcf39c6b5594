#include "ui/slider.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets.hpp"

namespace blobscope::ui {
namespace {

double spanOf(const Range& range) {
    return (range.sliderMax > 0 ? range.sliderMax : range.max) - range.min;
}

// A logarithmic scale is linear below this distance from its start, so that it may start at zero.
double kneeOf(const SliderScale& scale) {
    if (scale.range.min > 0) return scale.range.min;
    return scale.whole ? 1 : spanOf(scale.range) / 1000;
}

double mousePositionIn(Rect track) {
    return std::clamp((ImGui::GetIO().MousePos.x - track.min.x) / track.width(), 0.0F, 1.0F);
}

// The slider that is being typed in.
struct {
    ImGuiID id = 0;
    int sinceFrame = 0;
} typedSlider;

std::optional<Value> typeNumber(std::string_view name, double value, float width) {
    const int age = ImGui::GetFrameCount() - typedSlider.sinceFrame;
    if (age == 1) ImGui::SetKeyboardFocusHere();
    const auto text = textField(std::string(name) + ".typed", fmt::format("{:g}", value), width);
    if (age > 2 && !ImGui::IsItemActive()) typedSlider.id = 0;
    return text ? std::optional<Value>(*text) : std::nullopt;
}

bool countsAsSubject(const DetectSettings& settings, double value, double threshold) {
    const bool below = settings.mode == Mode::color ||
                       (settings.mode == Mode::level && settings.polarity != Polarity::bright);
    return below ? value < threshold : value > threshold;
}

}  // namespace

double SliderScale::positionOf(double value) const {
    const double span = spanOf(range);
    if (span <= 0) return 0;
    const double offset = std::clamp(value - range.min, 0.0, span);
    if (!range.logarithmic) return offset / span;
    return std::log1p(offset / kneeOf(*this)) / std::log1p(span / kneeOf(*this));
}

double SliderScale::valueAt(double position) const {
    const double span = spanOf(range);
    if (span <= 0 || position <= 0) return range.min;
    const double knee = kneeOf(*this);
    const double value =
        range.min +
        (range.logarithmic ? knee * std::expm1(position * std::log1p(span / knee)) : position * span);
    const double finest = range.logarithmic ? std::max(std::abs(value), knee) / 10 : span / 60;
    const double decimals = std::min(-std::floor(std::log10(finest)), whole ? 0.0 : 12.0);
    const double power = std::pow(10, std::abs(decimals));
    const double rounded =
        decimals > 0 ? std::round(value * power) / power : std::round(value / power) * power;
    return position >= 1 ? range.min + span : std::clamp(rounded + 0.0, range.min, range.min + span);
}

std::string shortNumber(double value) {
    return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

std::optional<Value> slider(std::string_view name, const SliderScale& scale, double value,
                            std::string_view shown, float width) {
    const ImGuiID id = ImGui::GetID(std::string(name).c_str());
    if (typedSlider.id == id) return typeNumber(name, value, width);

    const Rect place = nextPlace(width, controlHeight());
    hotspot(name, place, shown);
    const bool active = lastItemHeld();
    if (lastItemTapped()) typedSlider = {id, ImGui::GetFrameCount()};
    if (ImGui::IsItemHovered() || active) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    fillRect(place, ImGui::IsItemHovered() || active ? color::hover : color::field);
    const float filled = std::round(place.width() * static_cast<float>(scale.positionOf(value)));
    if (filled > 0) fillRect(Rect(place).cutLeft(std::max(filled, px(4))), color::accentFill);
    drawText(place.inset(px(4), 0), shown, color::text, 0.5F);
    if (active && wasDragged()) return scale.valueAt(mousePositionIn(place));
    return std::nullopt;
}

std::optional<double> histogramSlider(std::string_view name, const Inspection& inspection, double threshold) {
    const Histogram& histogram = inspection.histogram;
    const SliderScale scale{{histogram.low, histogram.high}};
    const Rect place = nextPlace(ImGui::GetContentRegionAvail().x, px(58));
    hotspot(name, place, shortNumber(threshold));
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    const Rect plot = place.inset(px(5), px(4));
    const bool active = lastItemHeld();
    if (active) threshold = scale.valueAt(mousePositionIn(plot));

    fillRect(place, color::canvas);
    // Subjects are often a thousandth of the picture, so the heights are compressed.
    const auto heightOf = [](std::uint32_t count) { return std::pow(static_cast<float>(count), 0.3F); };
    const float tallest = std::max(heightOf(std::ranges::max(histogram.counts)), 1.0F);
    const auto bins = static_cast<float>(histogram.counts.size());
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
        const auto left = static_cast<float>(bin);
        const double value = histogram.low + (histogram.high - histogram.low) * left / (bins - 1);
        fillRect({plot.at(left / bins, 1 - heightOf(histogram.counts[bin]) / tallest),
                  plot.at((left + 1) / bins, 1)},
                 countsAsSubject(inspection.inForce, value, threshold) ? color::accent
                                                                       : withAlpha(color::dim, 170),
                 0);
    }
    const float x = std::round(plot.at(static_cast<float>(scale.positionOf(threshold)), 0).x);
    fillRect({{x - px(1), place.min.y}, {x + px(1), place.max.y}}, color::text, 0);
    fillRect({{x - px(4), place.min.y}, {x + px(4), place.min.y + px(10)}}, color::text, px(2));
    return active ? std::optional(threshold) : std::nullopt;
}

}  // namespace blobscope::ui
