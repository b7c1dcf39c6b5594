#include "track/shape.hpp"

namespace blobscope {

Vec2 directionOf(const Spread& spread) {
    const double skew = (spread.xx - spread.yy) / 2;
    const double reach = std::sqrt(squared(skew) + squared(spread.xy));
    if (reach == 0) return {1, 0};
    const double cosine = std::clamp(skew / reach, -1.0, 1.0);  // of twice the angle
    const double down = std::sqrt((1 - cosine) / 2);
    return {std::sqrt((1 + cosine) / 2), spread.xy < 0 ? -down : down};
}

Spread spreadOf(Axes axes, Vec2 direction) {
    const double across = squared(axes.minor / 4);
    const double extra = squared(axes.major / 4) - across;
    return {across + extra * squared(direction.x), extra * direction.x * direction.y,
            across + extra * squared(direction.y)};
}

Blob united(const Blob& a, const Blob& b) {
    const double share = static_cast<double>(b.area) / (a.area + b.area);
    const Vec2 apart = b.center - a.center;
    const auto moment = [share](double ofA, double ofB, double between) {
        return ofA + share * (ofB - ofA) + share * (1 - share) * between;
    };
    const int left = std::min(a.box.left, b.box.left);
    const int top = std::min(a.box.top, b.box.top);
    return {.center = a.center + apart * share,
            .box = {left, top, std::max(a.box.left + a.box.width, b.box.left + b.box.width) - left,
                    std::max(a.box.top + a.box.height, b.box.top + b.box.height) - top},
            .spread = {moment(a.spread.xx, b.spread.xx, apart.x * apart.x),
                       moment(a.spread.xy, b.spread.xy, apart.x * apart.y),
                       moment(a.spread.yy, b.spread.yy, apart.y * apart.y)},
            .area = a.area + b.area,
            .meanLuma = static_cast<float>(a.meanLuma + share * (b.meanLuma - a.meanLuma))};
}

}  // namespace blobscope
