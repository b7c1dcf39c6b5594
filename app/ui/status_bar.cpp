#include "ui/status_bar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compute/device.hpp"
#include "ui/actions.hpp"
#include "ui/picking.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

std::pair<std::string_view, ImU32> describeState(const SessionStatus& status) {
    switch (status.state) {
        case SourceState::none:
        case SourceState::opening: return {"Opening", color::dim};
        case SourceState::preparing: return {"Preparing", color::dim};
        case SourceState::waiting: return {"Waiting", color::warning};
        case SourceState::ended: return {status.source.singlePicture ? "Picture" : "Ended", color::dim};
        case SourceState::failed: return {"Failed", color::danger};
        case SourceState::running: break;
    }
    if (status.paused) return {"Paused", color::dim};
    return {status.source.live ? "Live" : status.replay ? "Replay" : "Playing", color::good};
}

// Each takes at least `width`, so that changing figures do not push their neighbours about.
void drawStatusItem(Rect& bar, std::string_view name, const std::string& text, float width,
                    std::string_view help, ImU32 ink = color::label) {
    const Rect place = bar.cutLeft(std::min(std::max(px(width), textWidth(text) + px(14)), bar.width()));
    hotspot("status." + std::string(name), place, text);
    drawText(place, text, ink);
    tooltip(help);
}

void drawNetworkState(Rect& bar, const Workspace& work) {
    const NetworkSettings& network = work.tuning.settings().network;
    const SinkStatus& sent = work.status.network;
    if (!network.tuio.empty() || !network.osc.empty()) {
        const bool fine = sent.problem.empty() && sent.leftOut == 0;
        const std::string leftOut =
            sent.leftOut > 0 ? fmt::format(", {} blobs left out", countText(sent.leftOut)) : "";
        drawStatusItem(bar, "network", sent.problem.empty() ? "Sending" + leftOut : "Cannot send", 0,
                       sent.problem.empty() ? sent.name : sent.problem, fine ? color::good : color::warning);
    }
    if (!network.control.empty()) {
        drawStatusItem(
            bar, "control", "Remote control", 0,
            fmt::format("On {}; {} malformed packets", network.control, work.status.malformedPackets));
    }
    if (const auto& recording = work.status.recording; recording && recording->leftOut > 0) {
        drawStatusItem(bar, "unwritten", countText(recording->leftOut) + " not recorded", 0,
                       "Frames that the disk was too slow for", color::warning);
    }
}

std::string describePixel(const Workspace& work, Vec2 pixel) {
    std::string text = fmt::format("x {}  y {}", pixel.x, pixel.y);
    const Frame& picture = work.view.picture;
    const auto lumaIn = [&](const Frame& frame) {
        return frame.lumaAt(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
    };
    const auto covers = [&](const Frame& frame) {
        return frame && frame.layout.size == work.view.result->size;
    };
    if (!covers(picture)) return text;
    text += fmt::format("  ·  luma {:.5g}", lumaIn(picture));
    if (const Frame& stage = work.view.inspection.stage; covers(stage)) {
        return text + fmt::format("  ·  shown {:.4g}", lumaIn(stage));
    }
    const Rgb rgb = colorAt(picture, pixel);
    return picture.layout.color ? text + fmt::format("  ·  #{:02x}{:02x}{:02x}", rgb.red, rgb.green, rgb.blue)
                                : text;
}

std::string describeSharing(const DisplayDevice& display) {
    if (!display.device) return "No OpenCL device";
    return display.shared ? "CL/GL shared" : "Copying: " + display.reason;
}

}  // namespace

void drawStatusBar(Workspace& work, Rect place, float latencyMs) {
    const Panel panel("status", place, {});
    const UseFont small(Font::small);
    const SessionStatus& status = work.status;
    fillRect(Rect(place).cutTop(px(1)), color::canvas, 0);
    Rect bar = place.inset(px(12), 0);
    const auto [state, stateInk] = describeState(status);
    ImGui::GetWindowDrawList()->AddCircleFilled(bar.cutLeft(px(14)).at(0.3F, 0.5F), px(4), stateInk);
    drawStatusItem(bar, "state", std::string(state), 62, status.detail.empty() ? state : status.detail);
    const bool moving = status.state == SourceState::running && !status.paused;
    drawStatusItem(bar, "fps", fmt::format("{:.1f} fps", moving ? status.framesPerSecond : 0), 62,
                   "Frames tracked a second");
    const std::int64_t blobs = work.hasPicture() ? std::ssize(work.view.result->tracks) : 0;
    drawStatusItem(bar, "blobs", countText(blobs) + (blobs == 1 ? " blob" : " blobs"), 66,
                   "Subjects in this frame");
    drawStatusItem(bar, "points", countText(static_cast<std::int64_t>(work.view.pointCount)) + " points", 100,
                   "The length of this frame's point list");
    drawStatusItem(
        bar, "latency", fmt::format("{:.1f} ms", latencyMs), 58,
        fmt::format(
            "From the decoded frame until every output has it. Median {:.1f} ms, 99th percentile {:.1f} ms.",
            status.latencyMedianMs, status.latency99Ms));
    drawStatusItem(bar, "dropped", countText(status.dropped) + " dropped", 74,
                   "Live frames that came faster than they could be tracked",
                   status.dropped > 0 ? color::warning : color::label);
    drawNetworkState(bar, work);
    if (work.pointedPixel)
        drawStatusItem(bar, "pixel", describePixel(work, *work.pointedPixel), 0, {}, color::text);

    const std::string sharing = work.wantedDevice ? "" : describeSharing(work.display);
    hotspot("status.sharing", bar, sharing);
    drawText(bar, sharing, color::dim, 1);
    tooltip(sharing, work.display.shared
                         ? "The picture and the points stay on the GPU."
                         : "The picture and the points reach the screen through the host's memory.");
}

}  // namespace blobscope::ui
