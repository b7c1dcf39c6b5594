#include "ui/shape_editor.hpp"

#include <GLFW/glfw3.h>

#include <array>
#include <cmath>

#include "geometry/calibration.hpp"
#include "geometry/polygons.hpp"
#include "ui/slider.hpp"
#include "ui/widgets.hpp"

namespace blobscope::ui {
namespace {

std::optional<ShapeKind> kindOfTool(Tool tool) {
    switch (tool) {
        case Tool::include: return ShapeKind::include;
        case Tool::exclude: return ShapeKind::exclude;
        case Tool::zone: return ShapeKind::zone;
        case Tool::corners: return ShapeKind::corners;
        case Tool::scale: return ShapeKind::scale;
        default: return std::nullopt;
    }
}

bool hasFreeCorners(ShapeKind kind) {
    return kind != ShapeKind::corners && kind != ShapeKind::scale;
}

ImU32 inkOfShape(ShapeKind kind) {
    constexpr std::array inks{color::good, color::danger, color::warning, color::accent, color::text};
    return inks.at(static_cast<std::size_t>(kind));
}

bool nearMouse(ImVec2 place) {
    const ImVec2 offset = place - ImGui::GetIO().MousePos;
    return std::hypot(offset.x, offset.y) <= px(9);
}

Vec2 edgeMiddle(const Polygon& shape, std::size_t corner) {
    return (shape[corner] + shape[(corner + 1) % shape.size()]) * 0.5;
}

void strokeShape(const Polygon& shape, const PictureMap& map, ImU32 ink, bool closed, float width) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [shade, extra] :
         {std::pair(withAlpha(color::canvas, 110), px(2)), std::pair(ink, 0.0F)}) {
        for (const Vec2 corner : shape) list.PathLineTo(map.toWindow(corner));
        list.PathStroke(shade, closed && shape.size() > 2 ? ImDrawFlags_Closed : 0, width + extra);
    }
}

void drawTag(ImVec2 center, std::string_view text, ImU32 ink) {
    const UseFont small(Font::small);
    const ImVec2 half{textWidth(text) / 2 + px(6), px(9)};
    fillRect({center - half, center + half}, withAlpha(color::canvas, 215));
    drawText({center - half, center + half}, text, ink, 0.5F);
}

Vec2 middleOf(const Polygon& shape) {
    Vec2 sum;
    for (const Vec2 corner : shape) sum = sum + corner;
    return sum * (1.0 / static_cast<double>(shape.size()));
}

// The screen's own grid, which bends with the lens.
void drawScreenGrid(const CalibrationSettings& settings, const PictureMap& map) {
    constexpr int cells = 4;
    constexpr int steps = 16;
    const Calibration calibration(settings, map.size, map.placement.pixelAspect);
    const auto inPicture = [&](Vec2 screen) { return toFraction(calibration.fromScreen(screen), map.size); };
    for (int line = 0; line <= cells; ++line) {
        Polygon across;
        Polygon down;
        for (int step = 0; step <= steps; ++step) {
            across.push_back(inPicture({1.0 * step / steps, 1.0 * line / cells}));
            down.push_back(inPicture({1.0 * line / cells, 1.0 * step / steps}));
        }
        for (const Polygon& curve : {across, down}) {
            for (const Vec2 place : curve) ImGui::GetWindowDrawList()->PathLineTo(map.toWindow(place));
            ImGui::GetWindowDrawList()->PathStroke(color::accent, 0, px(line % cells ? 1 : 3));
        }
    }
    drawTag(map.toWindow(inPicture({0.125, 0.125})), "top left", color::accent);
    drawTag(map.toWindow(inPicture({0.875, 0.125})), "top right", color::accent);
}

}  // namespace

ImVec2 PictureMap::toWindow(Vec2 fraction) const {
    const Vec2 place = placement.toTarget(toPixels(fraction, size));
    return {static_cast<float>(place.x), static_cast<float>(place.y)};
}

Vec2 PictureMap::toFraction(ImVec2 place) const {
    const Vec2 fraction = blobscope::toFraction(placement.toPicture({place.x, place.y}), size);
    const auto tidy = [](double value) { return std::round(std::clamp(value, 0.0, 1.0) * 1e4) / 1e4; };
    return {tidy(fraction.x), tidy(fraction.y)};
}

std::optional<ShapeEditor::Handle> ShapeEditor::handleUnderMouse(const std::vector<Polygon>& shapes,
                                                                 const PictureMap& map) const {
    std::optional<Handle> onEdge;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        for (std::size_t corner = 0; corner < shapes[shape].size(); ++corner) {
            if (nearMouse(map.toWindow(shapes[shape][corner]))) return Handle{shape, corner};
            if (nearMouse(map.toWindow(edgeMiddle(shapes[shape], corner)))) onEdge = {shape, corner, true};
        }
    }
    return kind_ && hasFreeCorners(*kind_) ? onEdge : std::nullopt;
}

void ShapeEditor::drag(Workspace& work, ShapeKind kind, Handle& held, const PictureMap& map) {
    const std::vector<Polygon> shapes = shapesOf(work.settings(), kind);
    if (held.shape >= shapes.size() || held.corner >= shapes[held.shape].size()) return;
    Polygon shape = shapes[held.shape];
    const std::size_t corner = held.corner + (held.onEdge ? 1 : 0);
    if (held.onEdge) shape.insert(shape.begin() + corner, Vec2());
    shape[corner] = map.toFraction(ImGui::GetIO().MousePos);
    try {
        putShape(work.settings(), kind, held.shape, shape);
        held = {held.shape, corner};
    } catch (const UsageError&) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_NotAllowed);
    }
}

void ShapeEditor::finishDraft(Workspace& work, ShapeKind kind) {
    if (draft_.size() < (kind == ShapeKind::scale ? 2U : 3U)) return;
    work.messages.attempt(
        [&] { putShape(work.settings(), kind, shapesOf(work.settings(), kind).size(), draft_); });
    draft_.clear();
}

void ShapeEditor::extendDraft(Workspace& work, ShapeKind kind, const PictureMap& map) {
    const bool closes = !draft_.empty() &&
                        (nearMouse(map.toWindow(draft_.front())) || nearMouse(map.toWindow(draft_.back())));
    if (!closes) draft_.push_back(map.toFraction(ImGui::GetIO().MousePos));
    if (closes || kind == ShapeKind::scale) finishDraft(work, kind);
}

void ShapeEditor::removeUnderMouse(Workspace& work, ShapeKind kind, const PictureMap& map) {
    if (!draft_.empty()) return draft_.pop_back();
    const std::vector<Polygon> shapes = shapesOf(work.settings(), kind);
    if (pointed_ && !pointed_->onEdge) {
        Polygon shape = shapes[pointed_->shape];
        shape.erase(shape.begin() + pointed_->corner);
        if (shape.size() < 3 || !hasFreeCorners(kind)) shape.clear();
        work.messages.attempt([&] { putShape(work.settings(), kind, pointed_->shape, shape); });
        return;
    }
    for (std::size_t index = shapes.size(); hasFreeCorners(kind) && index-- > 0;) {
        if (!isInside(map.toFraction(ImGui::GetIO().MousePos), shapes[index])) continue;
        return putShape(work.settings(), kind, index, {});
    }
}

bool ShapeEditor::edit(Workspace& work, const PictureMap& map) {
    if (const auto before = std::exchange(kind_, kindOfTool(work.tool)); before != kind_) {
        if (before) finishDraft(work, *before);
        draft_.clear();
        held_.reset();
    }
    pointed_.reset();
    if (!kind_) return false;
    const ShapeKind kind = *kind_;
    const bool hovered = ImGui::IsItemHovered();
    if (hovered && draft_.empty()) pointed_ = handleUnderMouse(shapesOf(work.settings(), kind), map);
    if (pointed_) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) held_ = pointed_;
    if (held_) {
        if (lastItemHeld() && wasDragged()) drag(work, kind, *held_, map);
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) held_.reset();
        return true;
    }
    if (lastItemTapped() && kind != ShapeKind::corners) extendDraft(work, kind, map);
    const bool deletes =
        ImGui::IsMouseClicked(ImGuiMouseButton_Right) || (keysAreFree() && pressed({GLFW_KEY_DELETE}));
    if (hovered && deletes) removeUnderMouse(work, kind, map);
    if (keysAreFree() && pressed({GLFW_KEY_ENTER})) finishDraft(work, kind);
    return false;
}

void ShapeEditor::drawHandles(ShapeKind kind, const std::vector<Polygon>& shapes,
                              const PictureMap& map) const {
    const auto dot = [&](Vec2 fraction, float radius) {
        const ImVec2 place = map.toWindow(fraction);
        const float size = px(radius + (nearMouse(place) ? 2 : 0));
        ImGui::GetWindowDrawList()->AddCircleFilled(place, size + px(1.5F), color::canvas);
        ImGui::GetWindowDrawList()->AddCircleFilled(place, size, inkOfShape(kind));
    };
    for (const Polygon& shape : shapes) {
        for (std::size_t corner = 0; corner < shape.size(); ++corner) {
            dot(shape[corner], 5);
            if (hasFreeCorners(kind)) dot(edgeMiddle(shape, corner), 2);
        }
    }
    if (draft_.empty()) return;
    Polygon ahead = draft_;
    if (ImGui::IsMousePosValid()) ahead.push_back(map.toFraction(ImGui::GetIO().MousePos));
    strokeShape(ahead, map, inkOfShape(kind), false, px(2));
    for (const Vec2 corner : draft_) dot(corner, 4);
}

void ShapeEditor::draw(Workspace& work, const PictureMap& map) const {
    const Settings& settings = work.settings();
    const CalibrationSettings& calibration = settings.calibration;
    for (const ShapeKind kind : {ShapeKind::include, ShapeKind::exclude, ShapeKind::zone, ShapeKind::scale}) {
        for (const Polygon& shape : shapesOf(settings, kind)) {
            strokeShape(shape, map, inkOfShape(kind), true, px(kind == kind_ ? 2 : 1));
        }
    }
    for (const Zone& zone : calibration.zones)
        drawTag(map.toWindow(middleOf(zone.polygon)), zone.name, color::warning);
    if (!calibration.scaleLine.empty()) {
        drawTag(map.toWindow(middleOf(calibration.scaleLine)),
                shortNumber(calibration.scaleLength) + " " + calibration.scaleUnit, color::text);
    }
    if (kind_ == ShapeKind::corners) {
        drawScreenGrid(calibration, map);
    } else if (calibration.corners != CalibrationSettings().corners) {
        strokeShape(calibration.corners, map, color::accent, true, px(1));
    }
    if (kind_) drawHandles(*kind_, shapesOf(settings, *kind_), map);
}

}  // namespace blobscope::ui
