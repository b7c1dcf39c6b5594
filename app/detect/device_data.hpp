#pragma once

#include <memory>

#include "compute/opencl.hpp"
#include "core/frame.hpp"

namespace blobscope {

// A frame's bytes in device memory, in the same layout.
struct DeviceFrame {  // NOLINT(bugprone-exception-escape)
    FrameLayout layout;
    cl::Buffer pixels;
    std::shared_ptr<const void> lease;  // while it is held, `pixels` is not used for another frame
};

// One bit a pixel in 32-bit words, the lowest bit leftmost. Rows are padded as a frame's are, with zeros.
struct BitMask {
    Size size;
    cl::Buffer words;

    int wordsPerRow() const { return FrameLayout{size}.pitch() / 32; }
};

}  // namespace blobscope
