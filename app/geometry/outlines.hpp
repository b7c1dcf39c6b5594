#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/blob.hpp"
#include "geometry/hull.hpp"
#include "geometry/simplify.hpp"
#include "geometry/tips.hpp"
#include "settings/detect_settings.hpp"
#include "settings/outline_settings.hpp"

namespace blobscope {

// Turns runs into polygons, at a cost that follows their number. One thread at a time.
class OutlineTracer {
public:
    // One outline for each blob whose id is not 0, in the order of the blobs. Outer borders and hulls run
    // clockwise in the picture, and holes the other way. No tip lies on the edge of `picture`.
    void trace(std::span<const Run> runs, std::span<const TrackId> blobIds, Connectivity connectivity,
               const OutlineSettings& settings, std::vector<Outline>& outlines, Size picture = {});

private:
    // The left side of run i is side 2i, and leads up. Its right side is 2i + 1, and leads down.
    using Side = std::uint32_t;

    void linkSides(std::span<const Run> runs, Connectivity connectivity);
    void linkRows(Side above, Side aboveEnd, Side below, Side belowEnd);
    Ring follow(Side start);

    // Where a side leads to. `order` is twice its x, plus a bit that settles ties.
    struct Place {
        std::uint16_t order;
        std::uint16_t y;
    };

    std::vector<Place> places_;
    std::vector<Side> next_;
    std::vector<Outline*> outlineOfBlob_;
    std::vector<Corner> corners_;
    Simplifier simplifier_;
    HullFinder hullFinder_;
    TipFinder tipFinder_;
    Polygon smooth_;
};

}  // namespace blobscope
