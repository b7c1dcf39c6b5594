#include "geometry/hull.hpp"

#include <algorithm>
#include <climits>

namespace blobscope {
namespace {

bool turnsClockwise(Corner before, Corner corner, Corner after) {
    return cross(corner - before, after - corner) > 0;
}

// Drops each corner that is a dent between its two neighbours. That is most of those which must go, and
// it takes no branch that depends on the shape.
std::size_t dropDents(std::span<Corner> chain) {
    std::size_t kept = 1;
    Corner before = chain[0];
    for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
        const Corner corner = chain[kept] = chain[i];
        kept += static_cast<std::size_t>(turnsClockwise(before, corner, chain[i + 1]));
        before = corner;
    }
    chain[kept] = chain.back();
    return kept + 1;
}

}  // namespace

// Andrew's monotone chain. Only the outermost corners of each line can count, and lines are in order.
void HullFinder::find(Ring outer, Polygon& hull) {
    const int top = outer.front().y;
    int bottom = top;
    for (const Corner corner : outer) bottom = std::max(bottom, corner.y);
    lines_.assign(bottom - top + 1, {INT_MAX, INT_MIN});
    // An outer border's corners come in pairs, the ends of its level edges.
    for (std::size_t i = 0; i + 1 < outer.size(); i += 2) {
        Extent& line = lines_[outer[i].y - top];
        line.left = std::min(line.left, std::min(outer[i].x, outer[i + 1].x));
        line.right = std::max(line.right, std::max(outer[i].x, outer[i + 1].x));
    }

    chain_.resize(std::max(chain_.size(), 2 * lines_.size() + 1));
    std::size_t count = 0;
    const auto add = [&](int x, int y) {
        chain_[count] = {x, y};
        count += static_cast<std::size_t>(lines_[y - top].left != INT_MAX);
    };
    add(outer.front().x, top);
    for (int y = top; y <= bottom; ++y) add(lines_[y - top].right, y);
    for (int y = bottom; y >= top; --y) add(lines_[y - top].left, y);
    for (int pass = 0; pass < 2; ++pass) count = dropDents({chain_.data(), count});

    std::size_t last = 0;
    for (std::size_t i = 1; i < count; ++i) {
        while (last > 0 && !turnsClockwise(chain_[last - 1], chain_[last], chain_[i])) --last;
        chain_[++last] = chain_[i];
    }
    // The last corner is the first again.
    toPolygon({chain_.data(), last}, hull);
}

}  // namespace blobscope
