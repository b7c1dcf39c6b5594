#pragma once

#include "compute/opencl.hpp"
#include "core/frame.hpp"

namespace blobscope {

// Host memory that a device reaches by its fastest way: a GPU copies to and from it at the speed of the
// bus, and a CPU works in it. Its content starts undefined.
class PinnedMemory final : public FrameMemory {
public:
    PinnedMemory(cl::CommandQueue queue, std::size_t size, bool inPlace);
    ~PinnedMemory() override;
    PinnedMemory(const PinnedMemory&) = delete;
    PinnedMemory& operator=(const PinnedMemory&) = delete;

    std::span<std::uint8_t> bytes() override { return bytes_; }

    // The buffer through which kernels of `context` see these very bytes, or null if they need a copy.
    const cl::Buffer* inPlace(const cl::Context& context) const;

private:
    cl::CommandQueue queue_;
    cl::Context context_;
    cl::Buffer buffer_;
    std::span<std::uint8_t> bytes_;
    bool inPlace_;
};

}  // namespace blobscope
