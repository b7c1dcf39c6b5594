#include "ui/top_bar.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "ui/actions.hpp"
#include "ui/source_panel.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

void drawMenuItems(Workspace& work, std::string_view menu) {
    if (pressed({GLFW_KEY_ESCAPE})) ImGui::CloseCurrentPopup();
    for (const Action& action : actions()) {
        if (action.menu != menu) continue;
        if (action.startsGroup) ImGui::Separator();
        const bool clicked =
            ImGui::MenuItem(std::string(action.label).c_str(), shortcutText(action.shortcut).c_str(),
                            action.isChecked(work), action.isEnabled(work));
        landmark("menu." + std::string(action.id));
        if (clicked) work.messages.attempt([&] { action.run(work); });
        if (action.id == "open-demo" && ImGui::BeginMenu("Recent", !work.state.recent.empty())) {
            drawRecentSources(work);
            ImGui::EndMenu();
        }
    }
}

void drawMenus(Workspace& work, Rect place) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {0, std::floor((place.height() - ImGui::GetFontSize()) / 2)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(12), px(9)});
    {
        const Panel panel("menus", place, {}, ImGuiWindowFlags_MenuBar);
        if (ImGui::BeginMenuBar()) {
            std::string_view menu;
            for (const Action& action : actions()) {
                if (std::exchange(menu, action.menu) == action.menu) continue;
                if (ImGui::BeginMenu(std::string(menu).c_str())) {
                    drawMenuItems(work, menu);
                    ImGui::EndMenu();
                } else {
                    landmark("menu." + std::string(menu));
                }
            }
            ImGui::EndMenuBar();
        }
    }
    ImGui::PopStyleVar(2);
}

void drawRecordButton(Workspace& work, Rect& bar) {
    const Action& action = findAction("record");
    const std::optional<SinkStatus>& recording = work.status.recording;
    const std::string text =
        recording ? fmt::format("{}  ·  {}", clockText(recording->duration), bytesText(recording->bytes))
                  : "Record";
    Rect place = bar.cutRight(px(recording ? 160 : 92));
    const Disabled disabled(!action.isEnabled(work));
    const bool clicked = hotspot("record", place, text);
    const bool hovered = ImGui::IsItemHovered();
    const ImU32 idle = hovered ? color::hover : color::field;
    fillRect(place, recording ? withAlpha(color::danger, hovered ? 190 : 150) : idle);
    drawIcon(recording ? Icon::stop : Icon::record, place.cutLeft(px(30)).at(0.58F, 0.5F),
             recording ? color::text : color::danger);
    drawText(place, text);
    finishActionControl(work, action, clicked);
}

void drawTools(Workspace& work, Rect bar) {
    const float side = bar.height();
    const auto iconAt = [&](Rect place, std::string_view id, Icon icon) {
        ImGui::SetCursorScreenPos(place.min);
        actionIcon(work, id, icon, side);
    };
    constexpr std::array<std::pair<std::string_view, Icon>, 7> tools{{{"tool-pointer", Icon::pointer},
                                                                      {"tool-color", Icon::pipette},
                                                                      {"tool-include", Icon::include},
                                                                      {"tool-exclude", Icon::exclude},
                                                                      {"tool-zone", Icon::zone},
                                                                      {"tool-corners", Icon::corners},
                                                                      {"tool-scale", Icon::ruler}}};
    for (const auto& [id, icon] : tools) iconAt(bar.cutLeft(side + px(2)), id, icon);
    drawRecordButton(work, bar);
    iconAt(bar.cutRight(side + px(10)), "fit", Icon::fit);
    if (work.hasPicture()) {
        const Rect zoom = bar.cutRight(px(52)).inset(px(2), 0);
        const std::string percent = fmt::format("{:.0f}%", work.zoom.placement().zoom * 100);
        drawText(zoom, percent, color::dim, 1);
        landmark("zoom", zoom, percent);
    }
    drawText(bar.inset(px(12), 0), sourceTitle(work.status), color::label, 0.5F);
    landmark("title", bar, sourceTitle(work.status));
}

}  // namespace

void drawTopBar(Workspace& work, Rect place) {
    drawMenus(work, place.cutLeft(px(sidebarWidth)));
    const Panel panel("tools", place, {});
    drawTools(work, {place.min + ImVec2(0, px(4)), place.max - ImVec2(px(8), px(4))});
}

}  // namespace blobscope::ui
