#include "track/blob_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace blobscope {

int BlobGrid::columnAt(double x) const {
    return static_cast<int>(std::clamp(x * cellsPerPixel_, 0.0, cells_.width - 1.0));
}

int BlobGrid::rowAt(double y) const {
    return static_cast<int>(std::clamp(y * cellsPerPixel_, 0.0, cells_.height - 1.0));
}

double BlobGrid::countCells(std::span<const Blob> blobs, Size picture, double cellSide) {
    cellsPerPixel_ = 1 / cellSide;
    cells_ = {static_cast<int>(picture.width / cellSide) + 1,
              static_cast<int>(picture.height / cellSide) + 1};
    firstEntry_.assign(cells_.area() + 1, 0);
    std::uint64_t pairs = 0;
    for (const Blob& blob : blobs)
        pairs += firstEntry_[rowAt(blob.center.y) * cells_.width + columnAt(blob.center.x)]++;
    return 1 + 2.0 * pairs / (blobs.size() + 1);
}

void BlobGrid::build(std::span<const Blob> blobs, Size picture) {
    const double evenSide = std::sqrt((picture.area() + 1.0) / (blobs.size() + 1));
    const double crowding = countCells(blobs, picture, evenSide);
    // Blobs that huddle in one part of the picture need finer cells.
    if (crowding > 4) countCells(blobs, picture, evenSide / std::sqrt(std::min(crowding, 64.0)));

    std::partial_sum(firstEntry_.begin(), firstEntry_.end(), firstEntry_.begin());
    entries_.resize(blobs.size());
    for (std::uint32_t i = 0; i < blobs.size(); ++i) {
        const Vec2 center = blobs[i].center;
        entries_[--firstEntry_[rowAt(center.y) * cells_.width + columnAt(center.x)]] = {
            static_cast<float>(center.x), static_cast<float>(center.y), i};
    }
}

void BlobGrid::collect(Vec2 place, double radius) {
    found_.clear();
    const int left = columnAt(place.x - radius);
    const int right = columnAt(place.x + radius);
    const int bottom = rowAt(place.y + radius);
    for (int row = rowAt(place.y - radius); row <= bottom; ++row) {
        const std::uint32_t end = firstEntry_[row * cells_.width + right + 1];
        for (std::uint32_t i = firstEntry_[row * cells_.width + left]; i < end; ++i) {
            const Vec2 offset = Vec2{entries_[i].x, entries_[i].y} - place;
            const double squared = dot(offset, offset);
            if (squared <= radius * radius) found_.push_back({static_cast<float>(squared), entries_[i].blob});
        }
    }
}

std::span<const BlobGrid::Neighbour> BlobGrid::near(Vec2 place, double radius) {
    double searched = 1 / cellsPerPixel_;
    do {
        searched *= 2;
        collect(place, std::min(searched, radius));
    } while (searched < radius && found_.size() < mostNeighbours);
    if (found_.size() > mostNeighbours) {
        std::ranges::nth_element(found_, found_.begin() + mostNeighbours, {}, &Neighbour::squaredDistance);
        found_.resize(mostNeighbours);
    }
    return found_;
}

double BlobGrid::distanceToNearest(Vec2 place) {
    found_.clear();
    for (double radius = 0.5 / cellsPerPixel_; found_.empty(); radius *= 2) collect(place, radius);
    return std::sqrt(std::ranges::min(found_, {}, &Neighbour::squaredDistance).squaredDistance);
}

}  // namespace blobscope
