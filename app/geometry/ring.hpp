#pragma once

#include <span>

#include "core/units.hpp"

namespace blobscope {

// The top left corner of pixel (x, y). Whole numbers keep every comparison exact.
struct Corner {
    int x = 0;
    int y = 0;

    friend constexpr Corner operator-(Corner a, Corner b) { return {a.x - b.x, a.y - b.y}; }
    // A picture's sides are short enough for these to fit.
    friend constexpr int dot(Corner a, Corner b) { return a.x * b.x + a.y * b.y; }
    friend constexpr int cross(Corner a, Corner b) { return a.x * b.y - a.y * b.x; }
};

// An exact border: the corners at which it turns, from the leftmost of its top row, which is repeated at
// the end.
using Ring = std::span<const Corner>;

inline void toPolygon(std::span<const Corner> corners, Polygon& polygon) {
    polygon.resize(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) polygon[i] = {corners[i].x - 0.5, corners[i].y - 0.5};
}

}  // namespace blobscope
