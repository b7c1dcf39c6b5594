#pragma once

#include <vector>

#include "geometry/ring.hpp"

namespace blobscope {

// Convex hulls in linear time, without sorting. One thread at a time.
class HullFinder {
public:
    // The hull runs clockwise, and no three of its corners lie on a line.
    void find(Ring outer, Polygon& hull);

private:
    struct Extent {
        int left;
        int right;
    };

    std::vector<Extent> lines_;  // of the corners on each line between rows, from the ring's top
    std::vector<Corner> chain_;
};

}  // namespace blobscope
