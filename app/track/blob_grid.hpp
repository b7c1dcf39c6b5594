#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/blob.hpp"

namespace blobscope {

// Finds blobs by their centres. One thread at a time.
class BlobGrid {
public:
    // More than this many rivals say nothing new about a subject, and would make noise cost its square.
    static constexpr std::size_t mostNeighbours = 8;

    struct Neighbour {
        float squaredDistance;
        std::uint32_t blob;
    };

    void build(std::span<const Blob> blobs, Size picture);

    // The nearest blobs within the radius, in no order. Valid until the next call.
    std::span<const Neighbour> near(Vec2 place, double radius);
    // There must be a blob.
    double distanceToNearest(Vec2 place);

private:
    struct Entry {
        float x;
        float y;
        std::uint32_t blob;
    };

    // Returns how many blobs share a blob's cell, on average.
    double countCells(std::span<const Blob> blobs, Size picture, double cellSide);
    int columnAt(double x) const;
    int rowAt(double y) const;
    void collect(Vec2 place, double radius);

    double cellsPerPixel_ = 1;
    Size cells_;
    std::vector<std::uint32_t> firstEntry_;
    std::vector<Entry> entries_;
    std::vector<Neighbour> found_;
};

}  // namespace blobscope
