#pragma once

#include "render/renderer.hpp"
#include "ui/rect.hpp"
#include "ui/shape_editor.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// The picture, what the mouse does in it, and all that floats over it.
class PictureArea {
public:
    // `density` is framebuffer pixels to a window unit.
    void draw(Workspace& work, Rect place, float density);
    // The picture itself, straight into the framebuffer and so before Dear ImGui's part.
    void render(Workspace& work, Renderer& renderer, Size framebuffer) const;

private:
    void followMouse(Workspace& work, const PictureMap& map);

    ShapeEditor shapes_;
    Box area_;
    float density_ = 1;
    bool cardOnLeft_ = false;  // away from the click
};

}  // namespace blobscope::ui
