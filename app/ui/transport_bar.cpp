#include "ui/transport_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "ui/actions.hpp"
#include "ui/commands.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

struct TimelineScale {
    Rect track;
    std::int64_t first;
    std::int64_t last;

    float xOf(std::int64_t frame) const {
        const double share =
            static_cast<double>(frame - first) / static_cast<double>(std::max<std::int64_t>(last - first, 1));
        return std::round(track.at(static_cast<float>(std::clamp(share, 0.0, 1.0)), 0).x);
    }
    std::int64_t frameAt(float x) const {
        const double share = std::clamp((x - track.min.x) / track.width(), 0.0F, 1.0F);
        return first + std::llround(share * static_cast<double>(last - first));
    }
};

// At most one mark to a column, however many there are.
void drawMarks(const Workspace& work, const TimelineScale& scale) {
    for (auto mark = work.marks.begin(); mark != work.marks.end();) {
        const float x = scale.xOf(mark->first);
        const bool lost = mark->second == TimelineMark::Event::lost;
        const float top = lost ? scale.track.max.y + px(2) : scale.track.min.y - px(7);
        fillRect({{x, top}, {x + px(1), top + px(5)}}, lost ? color::danger : color::warning, 0);
        mark = work.marks.upper_bound(std::max(mark->first, scale.frameAt(x + px(1))));
    }
}

void drawSpeedChoice(Workspace& work, float width) {
    const Disabled disabled(!findAction("faster").isEnabled(work));
    if (beginDropdown("speed", fmt::format("{:g}×", work.status.speed), width)) {
        for (const double speed : playbackSpeeds) {
            if (entry(fmt::format("speed.{:g}", speed), fmt::format("{:g}×", speed),
                      speed == work.status.speed)) {
                work.session.setSpeed(speed);
            }
        }
        ImGui::EndPopup();
    }
    tooltip("Playback speed", "Every frame is still tracked.", "Up, Down");
}

void drawFrameField(Workspace& work, float width) {
    const Disabled disabled(!work.canSeek());
    const auto typed = textField("frame", std::to_string(work.status.sourceFrame), width);
    tooltip("Frame", "Counted from 0. Type a number to go there.");
    const std::optional<double> frame = typed ? parseNumber(trim(*typed)) : std::nullopt;
    if (!frame) return;
    work.session.setPaused(true);
    work.session.seek(static_cast<std::int64_t>(std::clamp(*frame, 0.0, 1e15)));
}

}  // namespace

void TransportBar::drawTimeline(Workspace& work, Rect place, std::int64_t frameCount) {
    const SessionStatus& status = work.status;
    const TimelineScale scale{place.inset(px(10), std::floor(place.height() / 2) - px(2)), status.firstFrame,
                              std::max(status.firstFrame + frameCount - 1, status.sourceFrame)};
    hotspot("timeline", place, std::to_string(work.marks.size()));
    if (ImGui::IsItemActivated()) {
        resumes_ = !status.paused;
        work.session.setPaused(true);
    }
    if (lastItemHeld()) {
        const std::int64_t frame = scale.frameAt(ImGui::GetIO().MousePos.x);
        if (std::exchange(scrubbedTo_, frame) != frame) work.session.seek(frame);
    }
    if (!ImGui::IsItemActive() && std::exchange(scrubbedTo_, std::nullopt) && resumes_) {
        work.session.setPaused(false);
    }
    if (ImGui::IsItemHovered()) {
        tooltip(fmt::format("Frame {}", scale.frameAt(ImGui::GetIO().MousePos.x)), {},
                "Marks above the line: tracks merged. Below it: a track was lost.");
    }

    const float x = scale.xOf(scrubbedTo_.value_or(status.sourceFrame));
    fillRect(scale.track, color::hover, px(2));
    fillRect({scale.track.min, {x, scale.track.max.y}}, color::accent, px(2));
    drawMarks(work, scale);
    ImGui::GetWindowDrawList()->AddCircleFilled({x, scale.track.center().y},
                                                px(ImGui::IsItemHovered() ? 7 : 6), color::text);
}

void TransportBar::draw(Workspace& work, Rect place) {
    const Panel panel("transport", place, {});
    const SessionStatus& status = work.status;
    Rect bar = place.inset(px(4), std::floor((place.height() - controlHeight()) / 2));
    const auto moveTo = [](Rect part) {
        ImGui::SetCursorScreenPos(part.min);
        return part.width() - px(6);
    };
    const bool standing = status.paused || status.state == SourceState::ended;
    for (const auto& [id, icon] : {std::pair("step-back", Icon::stepBack),
                                   {"play", standing ? Icon::play : Icon::pause},
                                   {"step", Icon::stepForward}}) {
        moveTo(bar.cutLeft(px(28)));
        actionIcon(work, id, icon);
    }
    moveTo(bar.cutRight(px(28)));
    actionIcon(work, "loop", Icon::loop);
    drawSpeedChoice(work, moveTo(bar.cutRight(px(70))));
    drawFrameField(work, moveTo(bar.cutRight(px(78))));

    std::string time = preciseClockText(status.sourceTime);
    if (status.source.duration)
        time += " / " + clockText(std::chrono::round<std::chrono::seconds>(*status.source.duration));
    const Rect clock = bar.cutLeft(px(status.sourceTime < std::chrono::hours(1) ? 108 : 150));
    if (work.hasPicture()) drawText(clock.inset(px(4), 0), time, color::label);
    if (work.canSeek() && status.source.frameCount) drawTimeline(work, bar, *status.source.frameCount);
}

}  // namespace blobscope::ui
