#pragma once

#include <string>

#include "compute/device.hpp"
#include "compute/launch.hpp"

namespace blobscope {

// How labelling and compaction cut a picture up for one device; kernels/strips.cl is the other half.
class Strips {
public:
    explicit Strips(const Device& device);

    std::string defines() const;

    std::size_t count(Size size) const { return divideUp(size.height, rows_); }
    std::size_t slots(Size size) const { return count(size) * (rows_ * divideUp(size.width, 2) + 1); }
    static std::size_t words(Size size) { return Size{divideUp(size.width, 64), size.height}.area(); }

    // Runs `groups` work-groups on each strip. The picture's size is the kernel's first argument.
    template <typename... Args>
    void runShared(const cl::CommandQueue& queue, cl::Kernel& kernel, Size size, std::size_t groups,
                   const Args&... args) const {
        launch(queue, kernel, {count(size) * lanes_, groups}, {lanes_, 1}, size, args...);
    }

    template <typename... Args>
    void run(const cl::CommandQueue& queue, cl::Kernel& kernel, Size size, const Args&... args) const {
        runShared(queue, kernel, size, 1, args...);
    }

private:
    std::size_t lanes_;
    int rows_;
};

}  // namespace blobscope
