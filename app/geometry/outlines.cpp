#include "geometry/outlines.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/frame.hpp"

namespace blobscope {
namespace {

constexpr std::uint32_t followed = std::numeric_limits<std::uint32_t>::max();
// Takes the pixel steps out of a border, which would make slanted stretches seem longer.
constexpr double smoothTolerance = OutlineSettings().simplify;

static_assert(2 * maxPictureSide + 1 <= std::numeric_limits<std::uint16_t>::max());

}  // namespace

void OutlineTracer::trace(std::span<const Run> runs, std::span<const TrackId> blobIds,
                          Connectivity connectivity, const OutlineSettings& settings,
                          std::vector<Outline>& outlines, Size picture) {
    outlines.resize(blobIds.size() - std::ranges::count(blobIds, 0));
    if (outlines.empty()) return;
    outlineOfBlob_.assign(blobIds.size(), nullptr);
    for (std::size_t blob = 0, used = 0; blob < blobIds.size(); ++blob) {
        if (blobIds[blob] == 0) continue;
        Outline& outline = outlines[used++];
        outline.id = blobIds[blob];
        outline.holes.clear();
        outlineOfBlob_[blob] = &outline;
    }

    linkSides(runs, connectivity);
    // In raster order, an outer border is first met at a left side and a hole at a right side.
    for (Side side = 0; side < 2 * runs.size(); ++side) {
        if (next_[side] == followed) continue;
        Outline* outline = outlineOfBlob_[runs[side / 2].blob];
        if (outline == nullptr) continue;
        const Ring ring = follow(side);
        if (side % 2 == 1) {
            simplifier_.simplify(ring, settings.simplify, outline->holes.emplace_back());
            continue;
        }
        simplifier_.simplify(ring, settings.simplify, outline->outer);
        hullFinder_.find(ring, outline->hull);
        const bool isSmooth = settings.simplify == smoothTolerance;
        if (!isSmooth) simplifier_.simplify(ring, smoothTolerance, smooth_);
        tipFinder_.find(isSmooth ? outline->outer : smooth_, settings, picture, outline->tips);
    }
}

void OutlineTracer::linkSides(std::span<const Run> runs, Connectivity connectivity) {
    // Where runs touch only at a corner, they overlap if the left side is taken first.
    const unsigned rightIsLater = connectivity == Connectivity::eight ? 1 : 0;
    const auto sides = static_cast<Side>(2 * runs.size());
    places_.resize(sides);
    next_.resize(sides);
    corners_.resize(std::max<std::size_t>(corners_.size(), 2 * sides + 3));
    Side above = 0;
    Side row = 0;
    while (row < sides) {
        const std::uint16_t y = runs[row / 2].y;
        Side end = row;
        for (; end < sides && runs[end / 2].y == y; end += 2) {
            const Run& run = runs[end / 2];
            places_[end] = {static_cast<std::uint16_t>(2 * run.x + 1 - rightIsLater), y};
            places_[end + 1] = {static_cast<std::uint16_t>(2 * (run.x + run.length) + rightIsLater),
                                static_cast<std::uint16_t>(y + 1)};
        }
        if (runs[above / 2].y + 1 != y) {
            linkRows(above, row, row, row);
            above = row;
        }
        linkRows(above, row, row, end);
        above = row;
        row = end;
    }
    linkRows(above, sides, sides, sides);
}

// Along the line between two rows, the border is wherever exactly one of them is set. So the sides of both
// rows, taken from left to right, pair up: of each pair one leads to the line and the other away from it.
void OutlineTracer::linkRows(Side above, Side aboveEnd, Side below, Side belowEnd) {
    struct Taken {
        Side side;
        bool arrives;
    };
    const auto take = [&]() -> Taken {
        const bool fromAbove =
            below == belowEnd || (above != aboveEnd && places_[above].order <= places_[below].order);
        const Side side = fromAbove ? above : below;
        above += static_cast<Side>(fromAbove);
        below += static_cast<Side>(!fromAbove);
        return {side, (side % 2 == 1) == fromAbove};
    };
    while (above != aboveEnd || below != belowEnd) {
        const Taken first = take();
        const Taken second = take();
        next_[first.arrives ? first.side : second.side] = first.arrives ? second.side : first.side;
    }
}

Ring OutlineTracer::follow(Side start) {
    const auto xOf = [this](Side side) { return places_[side].order / 2; };
    std::size_t count = 0;
    const bool isHole = start % 2 == 1;
    // A hole's first side leads away from its first corner, and an outer border's leads to it.
    if (isHole) corners_[count++] = {xOf(start), places_[start].y - 1};
    Side side = start;
    do {
        const Side next = std::exchange(next_[side], followed);
        const int y = places_[side].y;
        corners_[count] = {xOf(side), y};
        corners_[count + 1] = {xOf(next), y};
        count += xOf(side) == xOf(next) ? 0 : 2;
        side = next;
    } while (side != start);
    if (!isHole) corners_[count++] = corners_[0];
    return {corners_.data(), count};
}

}  // namespace blobscope
