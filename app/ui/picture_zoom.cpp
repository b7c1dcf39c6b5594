#include "ui/picture_zoom.hpp"

#include <cmath>
#include <utility>

namespace blobscope::ui {

void PictureZoom::arrange(Size picture, Box area, double pixelAspect) {
    pixelAspect_ = pixelAspect;
    if (std::exchange(picture_, picture) != picture) fit();
    area_ = {area.left, area.top, std::max(area.width, 1), std::max(area.height, 1)};
}

Vec2 PictureZoom::middle() const {
    return {area_.left + area_.width / 2.0, area_.top + area_.height / 2.0};
}

Placement PictureZoom::placement() const {
    const double zoom = fittingZoom() * factor_;
    return {middle() - Vec2{focus_.x * picture_.width * pixelAspect_, focus_.y * picture_.height} * zoom,
            zoom, pixelAspect_};
}

void PictureZoom::fit() {
    factor_ = 1;
    focus_ = {0.5, 0.5};
}

void PictureZoom::adopt(const Placement& placement) {
    factor_ = placement.zoom / fittingZoom();
    if (std::abs(factor_ - 1) < 1e-6) return fit();
    const Vec2 focus = toFraction(placement.toPicture(middle()), picture_);
    focus_ = {std::clamp(focus.x, 0.0, 1.0), std::clamp(focus.y, 0.0, 1.0)};
}

void PictureZoom::zoomAbout(Vec2 pivot, double factor) {
    constexpr double closest = 64;
    const Placement now = placement();
    const double fitting = fittingZoom();
    const double zoom = std::clamp(now.zoom * factor, std::min(fitting / 2, 0.5), std::max(fitting, closest));
    // Zooming out rests once on the whole picture.
    if (factor_ > 1 && zoom < fitting) return fit();
    adopt(now.zoomedAbout(pivot, zoom / now.zoom));
}

void PictureZoom::zoomTo(double zoom) {
    adopt(placement().zoomedAbout(middle(), zoom / placement().zoom));
}

void PictureZoom::pan(Vec2 shift) {
    adopt({placement().corner + shift, placement().zoom, pixelAspect_});
}

}  // namespace blobscope::ui
