#pragma once

#include <imgui.h>

namespace blobscope::ui {

namespace color {
constexpr ImU32 canvas = IM_COL32(13, 14, 17, 255);
constexpr ImU32 panel = IM_COL32(26, 28, 33, 255);
constexpr ImU32 card = IM_COL32(34, 37, 44, 255);
constexpr ImU32 field = IM_COL32(44, 48, 57, 255);
constexpr ImU32 hover = IM_COL32(58, 63, 75, 255);
constexpr ImU32 text = IM_COL32(228, 231, 237, 255);
constexpr ImU32 label = IM_COL32(184, 190, 202, 255);
constexpr ImU32 dim = IM_COL32(136, 143, 158, 255);
constexpr ImU32 accent = IM_COL32(84, 178, 255, 255);
constexpr ImU32 accentFill = IM_COL32(38, 98, 153, 255);
constexpr ImU32 good = IM_COL32(84, 204, 144, 255);
constexpr ImU32 warning = IM_COL32(244, 184, 72, 255);
constexpr ImU32 danger = IM_COL32(246, 92, 98, 255);
constexpr ImU32 none = 0;
}  // namespace color

constexpr ImU32 withAlpha(ImU32 opaque, unsigned alpha) {
    return (opaque & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

constexpr float sidebarWidth = 336;

void applyTheme(float scale);

// A length at 96 dpi, as whole window units on this screen.
float px(float length);

}  // namespace blobscope::ui
