#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/blob.hpp"

// Ellipses and pixels, without trigonometry.
namespace blobscope {

constexpr double squared(double value) {
    return value * value;
}

// The full lengths of the ellipse with a spread.
struct Axes {
    double major = 0;
    double minor = 0;
};

inline Axes axesOf(const Spread& spread) {
    const double mean = (spread.xx + spread.yy) / 2;
    const double reach = std::sqrt(squared((spread.xx - spread.yy) / 2) + squared(spread.xy));
    return {4 * std::sqrt(mean + reach), 4 * std::sqrt(std::max(mean - reach, 0.0))};
}

// Of a filled ellipse with this area; a bent or limbed shape spreads wider than it is.
Axes solidAxes(Axes axes, double area);

// A unit vector along the major axis, at the angle that toEllipse gives.
Vec2 directionOf(const Spread& spread);

Spread spreadOf(Axes axes, Vec2 direction);

// Both blobs as one.
Blob united(const Blob& a, const Blob& b);

// The blob that a filled shape would be at another place.
Blob placedAt(Vec2 center, const Spread& spread, double area, double luma, Size picture);

Vec2 clampedTo(Vec2 place, const Box& box);

bool headsOutOver(const Box& box, Vec2 velocity, Size picture);

// Between the ellipses of two shapes, along the line through their centres, in lengths of the larger.
double gapBetween(const Blob& a, const Blob& b);

inline double lengthOf(Vec2 vector) {
    return std::sqrt(dot(vector, vector));
}

// Part of a row, in the coordinates of pixel centres.
struct Interval {
    double from = 0;
    double to = 0;

    double length() const { return std::max(to - from, 0.0); }
    Interval within(Interval other) const { return {std::max(from, other.from), std::min(to, other.to)}; }
};

inline Interval intervalOf(const Run& run) {
    return {run.x - 0.5, run.x + run.length - 0.5};
}

// A filled ellipse at a place.
class Body {
public:
    Body(Vec2 center, const Spread& spread)
        : center_(center),
          slant_(spread.xy / spread.yy),
          squaredHalfChord_(4 * (spread.xx - spread.xy * slant_)),
          weight_{1 / squaredHalfChord_, 1 / (4 * spread.yy)} {}

    // Without length if the row misses the body.
    Interval row(double y) const {
        const double down = y - center_.y;
        const double share = 1 - down * down * weight_.y;
        if (share <= 0) return {};
        const double half = std::sqrt(share * squaredHalfChord_);
        const double middle = center_.x + slant_ * down;
        return {middle - half, middle + half};
    }

    // 0 at the centre and 1 on the rim.
    double squaredRadiusAt(Vec2 place) const {
        const Vec2 offset = place - center_;
        return squared(offset.y) * weight_.y + squared(offset.x - slant_ * offset.y) * weight_.x;
    }

private:
    Vec2 center_;
    double slant_;
    double squaredHalfChord_;
    Vec2 weight_;  // of squared offsets from the centre line and the centre row
};

}  // namespace blobscope
