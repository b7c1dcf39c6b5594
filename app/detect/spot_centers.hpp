#pragma once

#include <span>

#include "core/blob.hpp"
#include "detect/spot_patch.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

// Moves the centres of small round blobs to where the picture's contrast puts them. One thread at a time.
class SpotCenters {
public:
    // `mode` is the one that found the blobs.
    void refine(const Frame& picture, Mode mode, std::span<Blob> blobs);

private:
    SpotPatch patch_;
};

}  // namespace blobscope
