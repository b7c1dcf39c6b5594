#pragma once

#include <span>
#include <vector>

#include "detect/detection_mode.hpp"

namespace blobscope {

// Chooses an `auto` smallest area, from the noise and from how large subjects usually are.
class SpeckFilter {
public:
    int minArea(const Evidence& evidence, Size size) const;
    // Call at the pace of histories, with the blobs that were kept.
    void remember(const Evidence& evidence, std::span<const Blob> blobs);

private:
    std::vector<float> areas_;
    double usualArea_ = 0;
};

}  // namespace blobscope
