#pragma once

#include <cstdint>
#include <vector>

#include "geometry/ring.hpp"

namespace blobscope {

// Douglas and Peucker's method, held to n log n. One thread at a time.
class Simplifier {
public:
    // Leaves out corners while the border stays within `tolerance` pixels. An outermost corner on each of
    // the four sides always stays, so the box is exact and nothing collapses to a line.
    void simplify(Ring ring, double tolerance, Polygon& polygon);

private:
    // Keeps `from`, and what is needed before `to`.
    void keepBetween(const Corner* from, const Corner* to, int depth);

    double toleranceSquared_ = 0;
    std::vector<Corner> kept_;
};

}  // namespace blobscope
