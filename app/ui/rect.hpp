#pragma once

#include <imgui.h>

namespace blobscope::ui {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

inline ImVec2 operator*(ImVec2 a, float factor) {
    return {a.x * factor, a.y * factor};
}

// A part of the window. The layout cuts strips off one until only the picture's place is left.
struct Rect {
    ImVec2 min;
    ImVec2 max;

    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    ImVec2 size() const { return max - min; }
    ImVec2 center() const { return (min + max) * 0.5F; }
    // The place at these fractions of the width and the height.
    ImVec2 at(float x, float y) const { return {min.x + x * width(), min.y + y * height()}; }
    Rect inset(float x, float y) const { return {min + ImVec2(x, y), max - ImVec2(x, y)}; }

    Rect cutTop(float length) {
        min.y += length;
        return {{min.x, min.y - length}, {max.x, min.y}};
    }
    Rect cutBottom(float length) {
        max.y -= length;
        return {{min.x, max.y}, {max.x, max.y + length}};
    }
    Rect cutLeft(float length) {
        min.x += length;
        return {{min.x - length, min.y}, {min.x, max.y}};
    }
    Rect cutRight(float length) {
        max.x -= length;
        return {{max.x, min.y}, {max.x + length, max.y}};
    }
};

inline Rect lastItemRect() {
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

}  // namespace blobscope::ui
