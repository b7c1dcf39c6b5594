#include "geometry/simplify.hpp"

#include <algorithm>
#include <array>
#include <climits>

namespace blobscope {
namespace {

// A comb or a spiral sheds one corner at each split. Past this depth, stretches are halved instead.
constexpr int freeSplitDepth = 16;

struct Farthest {
    const Corner* corner = nullptr;
    double distanceSquared = 0;
};

// Of the corners between two others, from the segment that joins those.
Farthest findFarthest(const Corner* from, const Corner* to) {
    const Corner chord = *to - *from;
    const int lengthSquared = dot(chord, chord);
    const Corner* farthest = from;
    std::int64_t most = 0;  // the squared distance, times lengthSquared
    for (const Corner* corner = from + 1; corner != to; ++corner) {
        const Corner offset = *corner - *from;
        const std::int64_t aside = cross(chord, offset);
        std::int64_t scaled = aside * aside;
        const int along = dot(offset, chord);
        if (static_cast<unsigned>(along) >= static_cast<unsigned>(lengthSquared)) [[unlikely]] {
            const Corner past = along <= 0 ? offset : offset - chord;
            scaled = std::int64_t{dot(past, past)} * std::max(lengthSquared, 1);
        }
        farthest = scaled > most ? corner : farthest;
        most = std::max(most, scaled);
    }
    return {farthest, static_cast<double>(most) / std::max(lengthSquared, 1)};
}

// The first corner, the outermost ones to the right, below and to the left, and the closing corner. Ties
// go to the corner that comes first clockwise, so that no two are the same.
std::array<const Corner*, 5> findAnchors(Ring ring) {
    const auto outermost = [ring](Corner direction) {
        int most = INT_MIN;
        for (const Corner corner : ring) most = std::max(most, dot(corner, direction));
        return &*std::ranges::find(ring, most, [direction](Corner corner) { return dot(corner, direction); });
    };
    constexpr int major = 1 << 15;
    const Corner* right = outermost({major, -1});
    const Corner* left = outermost({-major, 1});
    return {ring.data(), std::min(right, left), outermost({1, major}), std::max(right, left), &ring.back()};
}

}  // namespace

void Simplifier::simplify(Ring ring, double tolerance, Polygon& polygon) {
    Ring kept = ring.first(ring.size() - 1);
    if (tolerance > 0 && kept.size() > 4) {
        toleranceSquared_ = tolerance * tolerance;
        kept_.clear();
        const auto anchors = findAnchors(ring);
        for (std::size_t i = 1; i < anchors.size(); ++i) keepBetween(anchors[i - 1], anchors[i], 0);
        kept = kept_;
    }
    toPolygon(kept, polygon);
}

void Simplifier::keepBetween(const Corner* from, const Corner* to, int depth) {
    const Farthest farthest = findFarthest(from, to);
    if (farthest.distanceSquared <= toleranceSquared_) {
        kept_.push_back(*from);
        return;
    }
    const Corner* split = depth < freeSplitDepth ? farthest.corner : from + (to - from) / 2;
    keepBetween(from, split, depth + 1);
    keepBetween(split, to, depth + 1);
}

}  // namespace blobscope
