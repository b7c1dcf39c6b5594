#include "ui/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/widgets.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

constexpr std::size_t plottedFrames = 120;
constexpr std::size_t averagedFrames = 15;

template <typename Sample>
void appendWithin(std::deque<Sample>& samples, const Sample& sample, std::size_t most) {
    samples.push_back(sample);
    if (samples.size() > most) samples.pop_front();
}

void drawSeries(Rect tile, std::string_view title, const std::string& latest,
                const std::deque<float>& samples) {
    Rect caption = tile.cutBottom(px(18)).inset(px(2), 0);
    drawText(caption.cutRight(textWidth(latest)), latest, color::label);
    drawText(caption, title, color::dim);
    fillRect(tile, color::canvas, 0);
    if (samples.size() < 2) return;
    const Rect plot = tile.inset(0, px(2));
    const float top = std::max(std::ranges::max(samples) * 1.25F, 1.0F);
    auto column = static_cast<float>(plottedFrames - samples.size());
    for (const float sample : samples) {
        ImGui::GetWindowDrawList()->PathLineTo(plot.at(column++ / (plottedFrames - 1), 1 - sample / top));
    }
    ImGui::GetWindowDrawList()->PathStroke(color::accent, 0, px(1));
}

void drawStageTimes(Rect tile, const StageTimes& times) {
    const std::array<std::pair<std::string_view, float>, 4> stages{{{"Detect", times.detect},
                                                                    {"Track", times.track},
                                                                    {"Outlines", times.outlines},
                                                                    {"Outputs", times.outputs}}};
    drawText(tile.cutBottom(px(18)).inset(px(2), 0), "Time a frame, ms", color::dim);
    fillRect(tile, color::canvas, 0);
    const float total = std::max(times.detect + times.track + times.outlines + times.outputs, 1e-3F);
    const float lineHeight = tile.height() / stages.size();
    for (const auto& [name, milliseconds] : stages) {
        const Rect line = tile.cutTop(lineHeight);
        fillRect(Rect(line).cutLeft(line.width() * milliseconds / total).inset(0, 1), color::accentFill, 0);
        drawText(line.inset(px(4), 0), name, color::label);
        drawText(line.inset(px(4), 0), fmt::format("{:.2f}", milliseconds), color::text, 1);
    }
}

}  // namespace

void Plots::take(const View& view) {
    appendWithin(blobCounts_, static_cast<float>(view.result->tracks.size()), plottedFrames);
    appendWithin(latencies_, view.times.latency, plottedFrames);
    appendWithin(times_, view.times, averagedFrames);
}

StageTimes Plots::recentTimes() const {
    StageTimes mean;
    for (const StageTimes& times : times_) {
        for (const auto part : {&StageTimes::detect, &StageTimes::track, &StageTimes::outlines,
                                &StageTimes::outputs, &StageTimes::latency}) {
            mean.*part += times.*part / static_cast<float>(times_.size());
        }
    }
    return mean;
}

void Plots::draw(Rect place) const {
    const Panel panel("plots", place, {});
    const UseFont small(Font::small);
    const float width = std::floor(place.width() / 3);
    const auto nextTile = [&] { return place.cutLeft(width).cutLeft(width - px(6)); };
    const StageTimes times = recentTimes();
    drawSeries(nextTile(), "Blobs", countText(blobCounts_.empty() ? 0 : std::llround(blobCounts_.back())),
               blobCounts_);
    drawSeries(nextTile(), "Latency", fmt::format("{:.1f} ms", times.latency), latencies_);
    drawStageTimes(nextTile(), times);
}

}  // namespace blobscope::ui
