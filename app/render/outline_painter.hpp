#pragma once

#include <functional>
#include <span>
#include <vector>

#include "render/point_painter.hpp"
#include "render/shapes.hpp"
#include "render/strokes.hpp"

namespace blobscope {

struct OutlineStyle {
    // Replaces its second argument with the ring in target pixels.
    std::function<void(const Polygon&, Polygon&)> place;
    std::function<Rgb(TrackId)> color;
    double bulge = 0;        // target pixels that curves may stray from the polygon; 0 draws it as it is
    double lineWidth = 0;    // 0 draws no border
    double fillOpacity = 0;  // 0 to 1
};

// Draws outlines with their holes, for the overlay and for the output-only view.
class OutlinePainter {
public:
    // The fill is drawn at once, within `clip`. The borders are added to `strokes`.
    void draw(std::span<const Outline> outlines, const OutlineStyle& style, Size framebuffer, Box clip,
              Strokes& strokes);

private:
    PointPainter painter_;
    RingFiller filler_;
    std::vector<Rgba> colors_;
    Polygon placed_;
    Polygon curve_;
};

}  // namespace blobscope
