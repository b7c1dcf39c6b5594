#pragma once

#include <optional>
#include <utility>

#include "render/placement.hpp"
#include "ui/shape_edits.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// Between fractions of the picture and places in the window.
struct PictureMap {
    Placement placement;  // in window units
    Size size;

    ImVec2 toWindow(Vec2 fraction) const;
    // Kept within the picture, and rounded to what a preset needs.
    Vec2 toFraction(ImVec2 place) const;
};

// Draws masks, zones, the screen's corners and the scale over the picture, and edits the tool's kind.
class ShapeEditor {
public:
    // Call it right after the picture's item. Returns whether the mouse is busy with a shape.
    bool edit(Workspace& work, const PictureMap& map);
    void draw(Workspace& work, const PictureMap& map) const;
    // Drops a shape that is not finished, and returns whether there was one.
    bool cancel() { return !std::exchange(draft_, {}).empty(); }

private:
    struct Handle {
        std::size_t shape = 0;
        std::size_t corner = 0;
        bool onEdge = false;  // halfway to the next corner, where one can be added
    };

    std::optional<Handle> handleUnderMouse(const std::vector<Polygon>& shapes, const PictureMap& map) const;
    static void drag(Workspace& work, ShapeKind kind, Handle& held, const PictureMap& map);
    void extendDraft(Workspace& work, ShapeKind kind, const PictureMap& map);
    void finishDraft(Workspace& work, ShapeKind kind);
    void removeUnderMouse(Workspace& work, ShapeKind kind, const PictureMap& map);
    void drawHandles(ShapeKind kind, const std::vector<Polygon>& shapes, const PictureMap& map) const;

    std::optional<ShapeKind> kind_;
    Polygon draft_;
    std::optional<Handle> held_;
    std::optional<Handle> pointed_;
};

}  // namespace blobscope::ui
