#include "render/shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace blobscope {
namespace {

constexpr double gentleTurnCosine = 0.3;
constexpr std::size_t linksPerTrack = 3;

Vec2 directionOf(Vec2 vector) {
    return vector * (1 / std::max(lengthOf(vector), 1e-12));
}

// The Bezier handle at one end of a side, given the direction of the side that it meets there.
Vec2 curveHandle(Vec2 side, double length, Vec2 other, double bulge) {
    if (dot(side, other) < gentleTurnCosine) return side * (length / 3);
    const Vec2 tangent = directionOf(side + other);
    return tangent * std::min(length / 3, bulge / (0.75 * std::abs(cross(side, tangent)) + 1e-12));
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
    Vec2 before = directionOf(corners[0] - corners.back());
    Vec2 side = directionOf(corners[1] - corners[0]);
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 start = corners[index];
        const Vec2 end = corner(index + 1);
        const Vec2 after = directionOf(corner(index + 2) - end);
        const double length = dot(end - start, side);
        const Vec2 leaving = curveHandle(side, length, before, bulge);
        const Vec2 arriving = curveHandle(side, length, after, bulge);
        const double bend = std::abs(cross(side, leaving)) + std::abs(cross(side, arriving));
        const int pieces =
            1 + static_cast<int>(std::min({length / 4, std::sqrt(0.375 * bend / curveTolerance), 24.0}));
        for (int piece = 0; piece < pieces; ++piece) {
            const double t = 1.0 * piece / pieces;
            const double rest = 1 - t;
            curve.push_back(start + (end - start) * (t * t * (3 - 2 * t)) +
                            (leaving * rest - arriving * t) * (3 * t * rest));
        }
        before = std::exchange(side, after);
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
