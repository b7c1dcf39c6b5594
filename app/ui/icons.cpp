#include "ui/icons.hpp"

#include <initializer_list>
#include <numbers>

#include "ui/rect.hpp"
#include "ui/theme.hpp"

namespace blobscope::ui {
namespace {

// Draws on a grid from -8 to 8. Filled shapes are convex and run clockwise.
struct IconPen {
    ImDrawList& list;
    ImVec2 center;
    float unit;
    ImU32 ink;
    float side = 1;  // -1 mirrors strokes

    void trace(std::initializer_list<ImVec2> points) const {
        for (const ImVec2 point : points) list.PathLineTo(center + ImVec2(point.x * side, point.y) * unit);
    }
    void line(std::initializer_list<ImVec2> points, ImDrawFlags flags = 0) const {
        trace(points);
        list.PathStroke(ink, flags, 1.5F * unit);
    }
    void ring(std::initializer_list<ImVec2> points) const { line(points, ImDrawFlags_Closed); }
    void fill(std::initializer_list<ImVec2> points) const {
        trace(points);
        list.PathFillConvex(ink);
    }
    void box(ImVec2 from, ImVec2 to) const {
        list.AddRectFilled(center + from * unit, center + to * unit, ink, unit);
    }
    void dot(ImVec2 at, float radius) const { list.AddCircleFilled(center + at * unit, radius * unit, ink); }
    void arc(float radius, float fromTurn, float toTurn) const {
        constexpr float turn = 2 * std::numbers::pi_v<float>;
        list.PathArcTo(center, radius * unit, fromTurn * turn, toTurn * turn, 20);
        line({});
    }
    IconPen mirrored() const { return {list, center, unit, ink, -side}; }
};

void drawTurnBack(const IconPen& pen) {
    pen.line({{-2, -6}, {-5.5, -2.5}, {-2, 1}});
    pen.line({{-5.5, -2.5}, {2, -2.5}, {4.5, -1.5}, {5.7, 1.2}, {4.5, 4}, {2, 5}, {-2, 5}});
}

void drawMask(const IconPen& pen) {
    pen.ring({{0, -7}, {7, -2}, {4.5, 6.5}, {-4.5, 6.5}, {-7, -2}});
    pen.line({{-3, 0.5}, {3, 0.5}});
}

void drawFrameSide(const IconPen& pen) {
    pen.line({{-6, -2}, {-6, -6}, {-2, -6}});
    pen.line({{-6, 2}, {-6, 6}, {-2, 6}});
}

}  // namespace

void drawIcon(Icon icon, ImVec2 center, ImU32 ink) {
    const IconPen pen{*ImGui::GetWindowDrawList(), center, px(16) / 16, ImGui::GetColorU32(ink)};
    switch (icon) {
        case Icon::play: return pen.fill({{-4, -6}, {6, 0}, {-4, 6}});
        case Icon::pause: pen.box({-5, -6}, {-1.5, 6}); return pen.box({1.5, -6}, {5, 6});
        case Icon::stepBack: pen.box({-5, -5}, {-3, 5}); return pen.fill({{5, -5}, {5, 5}, {-3, 0}});
        case Icon::stepForward: pen.box({3, -5}, {5, 5}); return pen.fill({{-5, -5}, {3, 0}, {-5, 5}});
        case Icon::loop:
            pen.line({{-6, 1}, {-6, -2}, {-4, -4}, {4, -4}});
            pen.fill({{3, -7}, {7, -4}, {3, -1}});
            pen.line({{6, -1}, {6, 2}, {4, 4}, {-4, 4}});
            return pen.fill({{-3, 7}, {-7, 4}, {-3, 1}});
        case Icon::record: return pen.dot({0, 0}, 5);
        case Icon::stop: return pen.box({-4.5, -4.5}, {4.5, 4.5});
        case Icon::undo: return drawTurnBack(pen);
        case Icon::redo: return drawTurnBack(pen.mirrored());
        case Icon::reset: pen.arc(4.5, -0.4, 0.42); return pen.line({{-4.7, -5.5}, {-4.5, -1.7}, {-0.8, -2}});
        case Icon::save:
            pen.line({{0, -6}, {0, 2}});
            pen.line({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}});
            return pen.line({{-6, 2}, {-6, 6}, {6, 6}, {6, 2}});
        case Icon::folder: return pen.ring({{-7, -5}, {-2, -5}, {0, -3}, {7, -3}, {7, 5}, {-7, 5}});
        case Icon::file: return pen.ring({{-4.5, -6}, {1, -6}, {4.5, -2.5}, {4.5, 6}, {-4.5, 6}});
        case Icon::up: pen.line({{0, 6}, {0, -5}}); return pen.line({{-5, 0}, {0, -5}, {5, 0}});
        case Icon::close: pen.line({{-4, -4}, {4, 4}}); return pen.line({{4, -4}, {-4, 4}});
        case Icon::folded: return pen.line({{-2, -4}, {2, 0}, {-2, 4}});
        case Icon::unfolded: return pen.line({{-4, -2}, {0, 2}, {4, -2}});
        case Icon::sidebar:
            pen.ring({{-7, -5.5}, {7, -5.5}, {7, 5.5}, {-7, 5.5}});
            return pen.line({{-2, -5.5}, {-2, 5.5}});
        case Icon::pointer: return pen.ring({{-5, -6}, {6, -1}, {1, 1}, {-1, 6}});
        case Icon::pipette:
            pen.ring({{1, -4}, {4, -1}, {-3, 6}, {-6, 6}, {-6, 3}});
            pen.line({{-1, -5.5}, {5.5, 1}});
            return pen.dot({4, -4}, 2.8);
        case Icon::include: drawMask(pen); return pen.line({{0, -2.5}, {0, 3.5}});
        case Icon::exclude: return drawMask(pen);
        case Icon::zone: pen.line({{-5, 7}, {-5, -6}}); return pen.ring({{-5, -6}, {6, -2.5}, {-5, 1}});
        case Icon::corners:
            pen.ring({{-4, -5}, {5, -4}, {6, 5}, {-6, 5}});
            for (const ImVec2 corner : {ImVec2{-4, -5}, {5, -4}, {6, 5}, {-6, 5}}) pen.dot(corner, 2);
            return;
        case Icon::ruler:
            pen.ring({{-7, 3}, {3, -7}, {7, -3}, {-3, 7}});
            pen.line({{-3.7, -0.3}, {-1.7, 1.7}});
            return pen.line({{-0.3, -3.7}, {1.7, -1.7}});
        case Icon::fit: drawFrameSide(pen); return drawFrameSide(pen.mirrored());
    }
}

}  // namespace blobscope::ui
