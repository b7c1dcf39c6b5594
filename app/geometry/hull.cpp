#include "geometry/hull.hpp"

#include <algorithm>
#include <climits>

namespace blobscope {

// Andrew's monotone chain. Only the outermost corners of each line can count, and lines are in order.
void HullFinder::find(Ring outer, Polygon& hull) {
    const int top = outer.front().y;
    const int bottom = std::ranges::max(outer, {}, &Corner::y).y;
    lines_.assign(bottom - top + 1, {INT_MAX, INT_MIN});
    for (const Corner corner : outer) {
        Extent& line = lines_[corner.y - top];
        line = {std::min(line.left, corner.x), std::max(line.right, corner.x)};
    }

    chain_.resize(std::max(chain_.size(), 2 * lines_.size() + 1));
    Corner* const first = chain_.data();
    Corner* last = first;
    *first = outer.front();
    const auto extend = [&](int x, int y) {
        if (x == INT_MAX || x == INT_MIN) return;
        const Corner corner{x, y};
        while (last != first && cross(*last - last[-1], corner - *last) <= 0) --last;
        *++last = corner;
    };
    for (int y = top; y <= bottom; ++y) extend(lines_[y - top].right, y);
    for (int y = bottom; y >= top; --y) extend(lines_[y - top].left, y);

    // The last corner is the first again.
    hull.resize(last - first);
    std::ranges::transform(first, last, hull.begin(), &Corner::inPixels);
}

}  // namespace blobscope
