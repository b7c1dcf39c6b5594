#include "core/blob.hpp"

#include <algorithm>
#include <cmath>

namespace blobscope {

Ellipse toEllipse(const Spread& spread) {
    const double mean = (spread.xx + spread.yy) / 2;
    const double skew = (spread.xx - spread.yy) / 2;
    const double reach = std::sqrt(skew * skew + spread.xy * spread.xy);
    // Adding zero turns -0 into 0, which keeps an upright shape at +pi/2.
    return {.angle = std::atan2(spread.xy + 0.0, skew) / 2,
            .major = 4 * std::sqrt(mean + reach),
            .minor = 4 * std::sqrt(std::max(mean - reach, 0.0))};
}

Ellipse ellipseWithAxes(Vec2 first, Vec2 second) {
    const Vec2 a = first * 0.25;
    const Vec2 b = second * 0.25;
    return toEllipse({.xx = a.x * a.x + b.x * b.x, .xy = a.x * a.y + b.x * b.y, .yy = a.y * a.y + b.y * b.y});
}

}  // namespace blobscope
