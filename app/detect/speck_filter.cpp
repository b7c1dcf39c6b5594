#include "detect/speck_filter.hpp"

#include "detect/history.hpp"
#include "detect/quantile.hpp"

namespace blobscope {
namespace {

// The mean over all blob pixels of their blob's area. Specks hardly move it.
double typicalArea(std::span<const Blob> blobs) {
    double pixels = 0;
    double squares = 0;
    for (const Blob& blob : blobs) {
        pixels += blob.area;
        squares += static_cast<double>(blob.area) * blob.area;
    }
    return squares / std::max(pixels, 1.0);
}

}  // namespace

int SpeckFilter::minArea(const Evidence& evidence, Size size) const {
    constexpr double speckShare = 0.08;
    constexpr double smallestSubject = 4;
    const double side = percentToPixels(evidence.inForce.speckSize, size);
    const double most = side * side;
    const double wanted = std::max({smallestSubject, evidence.doubt * most, speckShare * usualArea_});
    return static_cast<int>(std::lround(std::min(wanted, most)));
}

// Where something is seen and nothing kept, subjects are smaller than thought.
void SpeckFilter::remember(const Evidence& evidence, std::span<const Blob> blobs) {
    if (blobs.empty() && !evidence.seesSubjects) return;
    appendToHistory(areas_, typicalArea(blobs));
    usualArea_ = median(areas_);
}

}  // namespace blobscope
