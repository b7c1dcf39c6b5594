#pragma once

#include "compute/device.hpp"
#include "core/recycler.hpp"
#include "detect/device_data.hpp"

namespace blobscope {

// Puts frames where kernels can read them. A CPU reads those from its own allocator in place.
class FrameUploader {
public:
    FrameUploader(const Device& device, cl::CommandQueue queue);

    // Only enqueues, so the frame has to live until the queue has finished.
    DeviceFrame upload(const Frame& frame);

private:
    struct Copy {
        std::size_t bytes;
        cl::Buffer buffer;
    };

    const Device& device_;
    cl::CommandQueue queue_;
    Recycler<Copy> copies_;
};

}  // namespace blobscope
