#pragma once

#include <string>

#include "compute/device.hpp"
#include "compute/launch.hpp"

namespace blobscope {

// A picture cut into strips of rows: the first argument of the kernels that use kernels/strips.cl.
struct Strips {
    Size size;
    int rows = 1;

    std::size_t count() const { return divideUp(size.height, rows); }
    std::size_t slots() const { return count() * (rows * divideUp(size.width, 2) + 1); }
    std::size_t words() const { return Size{divideUp(size.width, 64), size.height}.area(); }
    bool operator==(const Strips&) const = default;
};

// The shape that labelling and compaction take on one device.
class StripPlan {
public:
    // `gpuLanes` is the size of a work-group on a GPU that allows it, a power of two.
    StripPlan(const Device& device, int gpuLanes);

    std::size_t lanes() const { return lanes_; }
    std::string defines() const;
    Strips forLabels(Size size) const;
    Strips forPoints(Size size) const;

    // Runs enough work-groups on each strip to give a GPU's lanes one of `items` each.
    template <typename... Args>
    void runShared(const cl::CommandQueue& queue, cl::Kernel& kernel, const Strips& strips, std::size_t items,
                   const Args&... args) const {
        const std::size_t groups = lanes_ > 1 ? divideUp(items, lanes_) : 1;
        launch(queue, kernel, {strips.count() * lanes_, groups}, {lanes_, 1}, strips, args...);
    }

    template <typename... Args>
    void run(const cl::CommandQueue& queue, cl::Kernel& kernel, const Strips& strips,
             const Args&... args) const {
        runShared(queue, kernel, strips, 1, args...);
    }

private:
    std::size_t lanes_;
    int stripSlots_;
    int computeUnits_;
};

}  // namespace blobscope
