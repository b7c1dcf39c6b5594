#pragma once

#include <algorithm>
#include <cmath>

#include "core/units.hpp"

namespace blobscope {

inline double lengthOf(Vec2 vector) {
    return std::sqrt(dot(vector, vector));
}

// Where a picture lies on a target. Target coordinates count pixels from its top left corner.
struct Placement {
    Vec2 corner;      // the picture's outer top left corner
    double zoom = 1;  // target pixels to the height of a pixel of the picture
    double pixelAspect = 1;

    // For a length or a velocity.
    constexpr Vec2 scaled(Vec2 pixels) const { return Vec2{pixels.x * pixelAspect, pixels.y} * zoom; }
    constexpr Vec2 extentOf(Size picture) const {
        return scaled({1.0 * picture.width, 1.0 * picture.height});
    }

    constexpr Vec2 toTarget(Vec2 pixels) const { return corner + scaled(pixels + Vec2{0.5, 0.5}); }
    constexpr Vec2 toPicture(Vec2 target) const {
        return Vec2{(target.x - corner.x) / pixelAspect, target.y - corner.y} * (1 / zoom) - Vec2{0.5, 0.5};
    }

    // With the picture's place under `pivot` staying there.
    constexpr Placement zoomedAbout(Vec2 pivot, double factor) const {
        return {pivot + (corner - pivot) * factor, zoom * factor, pixelAspect};
    }
};

// The whole picture, centred and as large as fits.
constexpr Placement fitPicture(Size picture, Box area, double pixelAspect = 1) {
    const double width = picture.width * pixelAspect;
    const double zoom = std::min(area.width / width, 1.0 * area.height / picture.height);
    return {
        {area.left + (area.width - width * zoom) / 2, area.top + (area.height - picture.height * zoom) / 2},
        zoom,
        pixelAspect};
}

// The pixels to a point on a target that is seen as a whole, such as a video: 1 up to 720p, as thinner
// lines lose their colour in a video.
inline double pointScale(Size target) {
    return std::max(std::sqrt(target.area() / (1280.0 * 720)), 1.0);
}

// A part of the current framebuffer to draw in. All of it is in framebuffer pixels from the top left.
struct Canvas {
    Size framebuffer;
    Box area;  // nothing outside it is touched
    Placement placement;
    double scale = 1;  // pixels to a point of line width or text size

    // The part of the area that a picture of this size covers.
    Box visiblePart(Size picture) const {
        const auto within = [](double place, int start, int length) {
            return static_cast<int>(
                std::lround(std::clamp<double>(place, start, start + std::max(length, 0))));
        };
        const Vec2 far = placement.corner + placement.extentOf(picture);
        const int left = within(placement.corner.x, area.left, area.width);
        const int top = within(placement.corner.y, area.top, area.height);
        return {left, top, within(far.x, area.left, area.width) - left,
                within(far.y, area.top, area.height) - top};
    }
};

}  // namespace blobscope
