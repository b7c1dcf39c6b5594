#pragma once

#include "render/placement.hpp"

namespace blobscope::ui {

// Zoom and pan. They are relative to the fitted picture, so they hold when the window changes size.
class PictureZoom {
public:
    // Call it whenever the picture or its place in the window may have changed.
    void arrange(Size picture, Box area, double pixelAspect = 1);

    Placement placement() const;
    bool fitted() const { return factor_ == 1; }

    void fit();
    // The place under `pivot` stays there, as far as the picture's edges allow.
    void zoomAbout(Vec2 pivot, double factor);
    void zoomTo(double zoom);
    void pan(Vec2 shift);

private:
    Vec2 middle() const;
    double fittingZoom() const { return fitPicture(picture_, area_, pixelAspect_).zoom; }
    void adopt(const Placement& placement);

    Size picture_{1, 1};
    double pixelAspect_ = 1;
    Box area_{0, 0, 1, 1};
    double factor_ = 1;
    Vec2 focus_{0.5, 0.5};  // the fraction of the picture that lies in the area's middle
};

}  // namespace blobscope::ui
