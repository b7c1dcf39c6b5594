#include "geometry/pixel_aspect.hpp"

#include <algorithm>
#include <cmath>

namespace blobscope {

Size trueSize(Size picture, double pixelAspect) {
    return {std::max(static_cast<int>(std::lround(picture.width * pixelAspect)), 1), picture.height};
}

void giveTrueShape(Track& track, double pixelAspect) {
    if (pixelAspect == 1) return;
    const auto stretched = [&](double x, double y) { return Vec2{x * pixelAspect, y}; };
    const double cos = std::cos(track.ellipse.angle);
    const double sin = std::sin(track.ellipse.angle);
    track.ellipse = ellipseWithAxes(stretched(cos, sin) * track.ellipse.major,
                                    stretched(-sin, cos) * track.ellipse.minor);

    const Vec2 axis{std::cos(track.ellipse.angle), std::sin(track.ellipse.angle)};
    const bool forwards = dot(axis, stretched(std::cos(track.heading), std::sin(track.heading))) >= 0;
    track.heading = forwards ? track.ellipse.angle : std::atan2(0.0 - axis.y, -axis.x);
}

}  // namespace blobscope
