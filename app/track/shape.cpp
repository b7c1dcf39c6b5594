#include "track/shape.hpp"

namespace blobscope {

Axes solidAxes(Axes axes, double area) {
    const double fill = std::min(4 * area / (std::numbers::pi * axes.major * axes.minor), 1.0);
    const double shortened = std::sqrt(std::sqrt(fill));  // most of the excess is width
    return {axes.major * shortened, axes.minor * fill / shortened};
}

Vec2 directionOf(const Spread& spread) {
    const double skew = (spread.xx - spread.yy) / 2;
    const double reach = std::sqrt(squared(skew) + squared(spread.xy));
    if (reach == 0) return {1, 0};
    const double cosine = std::clamp(skew / reach, -1.0, 1.0);  // of twice the angle
    const double down = std::sqrt((1 - cosine) / 2);
    return {std::sqrt((1 + cosine) / 2), std::copysign(down, spread.xy + 0.0)};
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

Vec2 clampedTo(Vec2 place, const Box& box) {
    return {std::clamp<double>(place.x, box.left, box.left + box.width - 1),
            std::clamp<double>(place.y, box.top, box.top + box.height - 1)};
}

bool headsOutOver(const Box& box, Vec2 velocity, Size picture) {
    return (box.left <= 0 && velocity.x < 0) || (box.left + box.width >= picture.width && velocity.x > 0) ||
           (box.top <= 0 && velocity.y < 0) || (box.top + box.height >= picture.height && velocity.y > 0);
}

double gapBetween(const Blob& a, const Blob& b) {
    const Vec2 apart = b.center - a.center;
    const double distance = std::max(lengthOf(apart), 1e-6);
    const auto extent = [&](const Spread& s) {
        return 2 *
               std::sqrt(s.xx * squared(apart.x) + 2 * s.xy * apart.x * apart.y + s.yy * squared(apart.y));
    };
    return (distance - (extent(a.spread) + extent(b.spread)) / distance) /
           axesOf((a.area > b.area ? a : b).spread).major;
}

Blob placedAt(Vec2 center, const Spread& spread, double area, double luma, Size picture) {
    const Vec2 half{std::max(2 * std::sqrt(spread.xx) - 0.5, 0.0),
                    std::max(2 * std::sqrt(spread.yy) - 0.5, 0.0)};
    const Box whole{0, 0, picture.width, picture.height};
    const Vec2 first = clampedTo(center - half, whole);
    const Vec2 last = clampedTo(center + half, whole);
    const auto pixel = [](double value) { return static_cast<int>(std::lround(value)); };
    return {.center = clampedTo(center, whole),
            .box = {pixel(first.x), pixel(first.y), pixel(last.x) - pixel(first.x) + 1,
                    pixel(last.y) - pixel(first.y) + 1},
            .spread = spread,
            .area = static_cast<std::uint32_t>(pixel(area)),
            .meanLuma = static_cast<float>(luma)};
}

}  // namespace blobscope
