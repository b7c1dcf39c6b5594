#pragma once

#include <span>

#include "core/blob.hpp"

namespace blobscope {

// One frame's blobs, as the tracker sees them.
struct Observation {
    Time time{};
    Size size;
    std::span<const Blob> blobs;
    std::span<const Run> runs;  // the blobs' pixels; not needed while tracking is off
};

}  // namespace blobscope
