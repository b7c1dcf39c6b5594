#include "render/outline_painter.hpp"

namespace blobscope {

void OutlinePainter::draw(std::span<const Outline> outlines, const OutlineStyle& style, Size framebuffer,
                          Box clip, Strokes& strokes) {
    const bool filled = style.fillOpacity > 0;
    filler_.begin(clip);
    colors_.clear();
    for (const Outline& outline : outlines) {
        const Rgba color{style.color(outline.id)};
        // The fill is of whole pixels. Without a border, a hairline smooths its edge.
        const Pen pen = style.lineWidth > 0 ? Pen{style.lineWidth, color}
                                            : Pen{1, color.faded(style.fillOpacity * style.fillOpacity)};
        const auto addRing = [&](const Polygon& ring) {
            style.place(ring, placed_);
            if (style.bulge > 0) curveThrough(placed_, style.bulge, curve_);
            const Polygon& corners = style.bulge > 0 ? curve_ : placed_;
            strokes.loop(corners, pen);
            if (filled) filler_.addRing(corners);
        };
        addRing(outline.outer);
        for (const Polygon& hole : outline.holes) addRing(hole);
        filler_.finishShape(colors_.size());
        colors_.push_back(color.faded(style.fillOpacity));
    }
    if (filler_.runs().empty()) return;
    painter_.setColors(colors_);
    painter_.drawRuns(filler_.runs(), framebuffer);
}

}  // namespace blobscope
