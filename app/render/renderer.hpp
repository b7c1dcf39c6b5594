#pragma once

#include <memory>

#include "analysis/view.hpp"
#include "render/gl.hpp"
#include "render/placement.hpp"
#include "render/sharing.hpp"
#include "settings/overlay_settings.hpp"

namespace blobscope {

// What a Renderer needs of each view to draw this overlay. `shared` is DisplayDevice::shared.
ViewNeeds overlayNeeds(const OverlaySettings& overlay, bool shared);

// Draws a picture with its overlay, for the window and for exported video. It belongs to the thread and
// the GL context that made it.
class Renderer {
public:
    Renderer();
    ~Renderer();

    // Views with a scene on this device then reach the screen without visiting the host, if it shares.
    void setDevice(const DisplayDevice& display);

    // Brings the view's picture and points into GL, and extends the trails. Call it once for each view.
    void take(const View& view);
    // Forgets the view and its trails.
    void clear();

    // Draws the last view taken, if any, into the current framebuffer. It does not clear the area around
    // the picture. The `selected` track stands out, with its whole path.
    void draw(const Canvas& canvas, const OverlaySettings& overlay, TrackId selected = 0);

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace blobscope
