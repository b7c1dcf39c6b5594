#include "ui/picture_cards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "geometry/calibration.hpp"
#include "render/palette.hpp"
#include "ui/actions.hpp"
#include "ui/source_panel.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

void drawCardHeading(std::string_view text, ImU32 ink = color::text) {
    const UseFont bold(Font::bold);
    label(text, ink);
}

void drawFailure(Workspace& work, Rect area, std::string_view heading, const std::string& cause) {
    const Card card("failure", area.center(), {0.5F, 0.5F}, {px(22), px(18)});
    drawCardHeading(heading, color::danger);
    paragraph(cause, color::text, std::min(px(460), area.width() - px(70)));
    landmark("failure", cause);
    ImGui::Spacing();
    actionButton(work, "open", "Open a file…", 0, Emphasis::strong);
    ImGui::SameLine();
    if (button("failure.retry", "Try again")) {
        work.deviceProblem.empty() ? work.open(std::string(work.status.address))
                                   : void(work.wantedDevice = "");
    }
    ImGui::SameLine();
    actionButton(work, "open-demo", "Open the demo");
    std::string& background = work.settings().detect.backgroundFile;
    if (!background.empty() && button("failure.background", "Try without the background file")) {
        background.clear();
        work.open(std::string(work.status.address));
    }
}

std::string awaited(const Workspace& work) {
    if (work.wantedDevice) return "Starting the OpenCL device…";
    const SessionStatus& status = work.status;
    const bool busy = status.state == SourceState::opening || status.state == SourceState::preparing ||
                      status.state == SourceState::waiting;
    if (busy && !status.detail.empty()) return status.detail;
    return busy || !work.hasPicture() ? "Opening " + sourceTitle(status) + "…" : "";
}

std::string_view usageOfTool(const Workspace& work) {
    switch (work.tool) {
        case Tool::pointer: return {};
        case Tool::pipette: return "Click the colour to look for.";
        case Tool::corners: return "Drag each corner onto the screen's. Right-click one to reset them.";
        case Tool::scale: return "Click both ends of a known length, then type it here.";
        default:
            return "Click to add corners; click the first to close. Drag to adjust. Right-click removes.";
    }
}

void drawScaleFields(Workspace& work) {
    const Disabled disabled(work.settings().calibration.scaleLine.empty());
    for (const std::string key : {"scale-length", "scale-unit"}) {
        const Option& option = findOption(key);
        ImGui::SameLine();
        const auto typed = textField("tool." + key, toText(option.field.get(work.settings())), px(58));
        if (typed) work.set(option, *typed);
    }
}

void drawFigure(std::string_view name, const std::string& value) {
    Rect line = reserve(px(212), px(15));
    landmark("blob." + std::string(name), line, value);
    drawText(line.cutLeft(px(66)), name, color::dim);
    drawText(line, value, color::text, 1);
}

void drawTrackFigures(const Track& track, const Settings& settings, const FrameResult& result) {
    constexpr std::array states{"seen", "merged", "predicted"};
    const auto length = [](Vec2 vector) { return std::hypot(vector.x, vector.y); };
    drawFigure("State", states.at(static_cast<std::size_t>(track.state)));
    drawFigure("Age", fmt::format("{:.1f} s", toSeconds(track.age)));
    drawFigure("Position", fmt::format("{:.1f}, {:.1f} px", track.center.x, track.center.y));
    drawFigure("Speed", fmt::format("{:.0f} px/s", length(track.velocity)));
    drawFigure("Heading", fmt::format("{:.0f}°", track.heading * 180 / std::numbers::pi));
    drawFigure("Area", countText(track.area) + " px");
    drawFigure("Box", fmt::format("{} × {} px", track.box.width, track.box.height));
    drawFigure("Axes", fmt::format("{:.1f} × {:.1f} px", track.ellipse.major, track.ellipse.minor));
    drawFigure("Luma", fmt::format("{:.1f}", track.meanLuma));
    const Calibration calibration(settings.calibration, result.size, result.pixelAspect);
    if (calibration.mapsScreen()) {
        const Vec2 screen = calibration.toScreen(track.center);
        drawFigure("Screen", fmt::format("{:.3f}, {:.3f}", screen.x, screen.y));
    }
    if (!calibration.hasScale()) return;
    const std::string& unit = settings.calibration.scaleUnit;
    const Vec2 world = calibration.toWorld(track.center);
    drawFigure("Real place", fmt::format("{:.4g}, {:.4g} {}", world.x, world.y, unit));
    drawFigure(
        "Real speed",
        fmt::format("{:.3g} {}/s", length(calibration.worldVelocity(track.center, track.velocity)), unit));
}

}  // namespace

void drawStateCard(Workspace& work, Rect area) {
    if (!work.hasPicture() && !work.wantedDevice) {
        if (!work.deviceProblem.empty())
            return drawFailure(work, area, "No device to compute on", work.deviceProblem);
        if (work.status.state == SourceState::failed) {
            return drawFailure(work, area, "This source cannot be shown", work.status.detail);
        }
    }
    const std::string text = awaited(work);
    if (text.empty()) return;
    const Card card("waiting", area.center(), {0.5F, 0.5F}, {px(20), px(14)}, ImGuiWindowFlags_NoInputs);
    paragraph(text, work.status.state == SourceState::waiting ? color::warning : color::text,
              std::min(px(460), area.width() - px(70)));
    landmark("waiting", text);
}

void drawToolCard(Workspace& work, Rect area) {
    const std::string_view usage = usageOfTool(work);
    if (usage.empty() || !work.hasPicture()) return;
    const Card card("tool", area.at(0.5F, 1) - ImVec2(0, px(5)), {0.5F, 1}, {px(10), px(5)});
    ImGui::AlignTextToFramePadding();
    paragraph(usage, color::text, area.width() - px(work.tool == Tool::scale ? 260 : 130));
    if (work.tool == Tool::scale) drawScaleFields(work);
    ImGui::SameLine();
    if (button("tool.done", "Done", 0, Emphasis::strong)) work.tool = Tool::pointer;
}

void drawBlobCard(Workspace& work, Rect area, bool left) {
    if (work.selected == 0 || work.tool != Tool::pointer || !work.hasPicture()) return;
    const float side = left ? 0 : 1;
    const Card card("blob", area.inset(px(18), px(18)).at(side, 0), {side, 0}, {px(12), px(8)});
    Rect heading = reserve(px(212) - controlHeight(), controlHeight());
    const Rgb ink = trackColor(work.selected, work.settings().overlay);
    ImGui::GetWindowDrawList()->AddCircleFilled(heading.cutLeft(px(18)).at(0.3F, 0.5F), px(5),
                                                IM_COL32(ink.red, ink.green, ink.blue, 255));
    {
        const UseFont bold(Font::bold);
        drawText(heading, fmt::format("Blob {}", work.selected));
        landmark("blob", heading, std::to_string(work.selected));
    }
    ImGui::SameLine(0, 0);
    const bool closed = iconButton("blob.close", Icon::close);
    const std::vector<Track>& tracks = work.view.result->tracks;
    const auto track = std::ranges::lower_bound(tracks, work.selected, {}, &Track::id);
    if (track != tracks.end() && track->id == work.selected) {
        drawTrackFigures(*track, work.settings(), *work.view.result);
    } else {
        label("Not in this frame", color::dim);
    }
    if (closed) work.selected = 0;
}

}  // namespace blobscope::ui
