#include "render/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace blobscope {
namespace {

constexpr double gentleTurnCosine = 0.3;
constexpr double tipTurnCosine = -0.5;
constexpr double tipBulges = 9;
constexpr std::size_t linksPerTrack = 3;

struct PolygonSide {
    double length;
    Vec2 direction;

    PolygonSide(Vec2 from, Vec2 to)
        : length(lengthOf(to - from)), direction((to - from) * (1 / (length + 1e-12))) {}
};

// The direction in which the curve passes between two sides. Zero at a sharp corner. Simplifying turns a
// round tip into a short side, so its corners count as sharp only when they are acute.
Vec2 tangentBetween(const PolygonSide& side, const PolygonSide& next, double bulge) {
    const bool tip = std::min(side.length, next.length) < tipBulges * bulge;
    if (dot(side.direction, next.direction) < (tip ? tipTurnCosine : gentleTurnCosine)) return {};
    const Vec2 sum = side.direction + next.direction;
    return sum * (1 / (lengthOf(sum) + 1e-12));
}

// The Bezier handle at one end of a side.
Vec2 curveHandle(const PolygonSide& side, Vec2 tangent, double bulge) {
    if (tangent == Vec2{}) return side.direction * (side.length / 3);
    return tangent *
           std::min(side.length / 3, bulge / (0.75 * std::abs(cross(side.direction, tangent)) + 1e-12));
}

// The first pixel, from `first` to `first + count`, whose centre is not before the place.
int firstPixelFrom(double place, int first, int count) {
    return static_cast<int>(std::ceil(std::clamp<double>(place - 0.5, first, first + count)));
}

}  // namespace

void curveThrough(std::span<const Vec2> corners, double bulge, Polygon& curve) {
    curve.clear();
    const std::size_t count = corners.size();
    if (count < 3) return curve.assign(corners.begin(), corners.end());
    const auto corner = [&](std::size_t index) { return corners[index < count ? index : index - count]; };
    PolygonSide side(corners[0], corners[1]);
    Vec2 startTangent = tangentBetween({corners.back(), corners[0]}, side, bulge);
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 start = corners[index];
        const Vec2 end = corner(index + 1);
        const PolygonSide next(end, corner(index + 2));
        const Vec2 endTangent = tangentBetween(side, next, bulge);
        const Vec2 leaving = curveHandle(side, startTangent, bulge);
        const Vec2 arriving = curveHandle(side, endTangent, bulge);
        // The curve's distance from its pieces falls with the square of their number.
        const double height =
            0.375 * (std::abs(cross(side.direction, leaving)) + std::abs(cross(side.direction, arriving)));
        int pieces = 1;
        while (pieces < 24 && pieces * pieces * curveTolerance < height) ++pieces;
        curve.push_back(start);
        for (int piece = 1; piece < pieces; ++piece) {
            const double t = 1.0 * piece / pieces;
            const double rest = 1 - t;
            curve.push_back(start + (end - start) * (t * t * (3 - 2 * t)) +
                            (leaving * rest - arriving * t) * (3 * t * rest));
        }
        side = next;
        startTangent = endTangent;
    }
}

void RingFiller::begin(Box clip) {
    clip_ = clip;
    runs_.clear();
}

void RingFiller::addRing(std::span<const Vec2> corners) {
    for (std::size_t index = 0; index < corners.size(); ++index) {
        Vec2 top = corners[index];
        Vec2 bottom = corners[index + 1 < corners.size() ? index + 1 : 0];
        if (top.y > bottom.y) std::swap(top, bottom);
        const int end = firstPixelFrom(bottom.y, clip_.top, clip_.height);
        for (int row = firstPixelFrom(top.y, clip_.top, clip_.height); row < end; ++row) {
            const double x = top.x + (bottom.x - top.x) * (row + 0.5 - top.y) / (bottom.y - top.y);
            crossings_.push_back(row << 16 | firstPixelFrom(x, clip_.left, clip_.width));
        }
    }
}

void RingFiller::finishShape(std::uint32_t blob) {
    std::ranges::sort(crossings_);
    for (std::size_t index = 0; index + 1 < crossings_.size(); index += 2) {
        const std::uint32_t start = crossings_[index];
        if (const std::uint32_t length = crossings_[index + 1] - start)
            runs_.push_back(
                {static_cast<std::uint16_t>(start), static_cast<std::uint16_t>(start >> 16), length, blob});
    }
    crossings_.clear();
}

std::vector<std::pair<std::size_t, std::size_t>> nearLinks(std::span<const Track> tracks, double reach) {
    std::vector<std::size_t> order(tracks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return tracks[index].center.x; });

    std::vector<std::pair<std::size_t, std::size_t>> links;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const std::size_t own = order[rank];
        std::array<std::pair<double, std::size_t>, linksPerTrack> nearest;  // by squared distance
        nearest.fill({reach * reach, own});
        // False once all that lie further along are too far away.
        const auto consider = [&](std::size_t other) {
            const Vec2 gap = tracks[other].center - tracks[own].center;
            if (dot(gap, gap) < nearest.back().first) {
                nearest.back() = {dot(gap, gap), other};
                std::ranges::sort(nearest);
            }
            return gap.x * gap.x < nearest.back().first;
        };
        bool left = true;
        bool right = true;
        for (std::size_t step = 1; left || right; ++step) {
            left = left && step <= rank && consider(order[rank - step]);
            right = right && rank + step < order.size() && consider(order[rank + step]);
        }
        for (const auto& [distance, other] : nearest)
            if (other != own) links.emplace_back(std::minmax(own, other));
    }
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    return links;
}

}  // namespace blobscope
