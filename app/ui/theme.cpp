#include "ui/theme.hpp"

#include <cmath>
#include <initializer_list>

namespace blobscope::ui {
namespace {

float themeScale = 1;

void paint(ImU32 value, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(value);
}

}  // namespace

void applyTheme(float scale) {
    themeScale = scale;
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.WindowMinSize = {8, 8};
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.ChildRounding = style.GrabRounding = 4;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    style.DisabledAlpha = 0.4F;

    paint(color::text, {ImGuiCol_Text});
    paint(color::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(color::card, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(color::none, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_MenuBarBg});
    paint(color::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border});
    paint(color::hover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                         ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    paint(color::accentFill, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive,
                              ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
    paint(color::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(withAlpha(color::canvas, 150), {ImGuiCol_ModalWindowDimBg});
}

float px(float length) {
    return std::round(length * themeScale);
}

}  // namespace blobscope::ui
