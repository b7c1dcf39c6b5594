#pragma once

#include <map>
#include <span>
#include <string_view>

#include "compute/device.hpp"
#include "compute/launch.hpp"

namespace blobscope {

// Runs the kernels of one program on one queue. It is built at first use. One thread at a time.
class RowKernels {
public:
    // `options` are to be among the program's defines.
    using Build = cl::Program (*)(const Device& device, const std::string& options);

    RowKernels(const Device& device, cl::CommandQueue queue, Build build)
        : device_(device), queue_(std::move(queue)), build_(build) {}

    const Device& device() const { return device_; }
    const cl::CommandQueue& queue() const { return queue_; }
    bool onGpu() const { return device_.info().gpu; }

    // `name` is a literal. The kernel loops over the columns that it has no item for.
    template <typename... Args>
    void run(std::string_view name, int columns, int rows, const Args&... args) {
        const int group = onGpu() ? std::min(device_.groupSize(), 64) : 1;
        const int items = onGpu() ? divideUp(columns, group) * group : 1;
        launch(queue_, kernel(name), cl::NDRange(items, rows), cl::NDRange(group, 1), args...);
    }

    // As one work-group.
    template <typename... Args>
    void runGroup(std::string_view name, std::size_t lanes, const Args&... args) {
        launch(queue_, kernel(name), cl::NDRange(lanes), cl::NDRange(lanes), args...);
    }

    // Replaces the buffer, content and all, if it is too small.
    void reserve(cl::Buffer& buffer, std::size_t bytes) const;

    // Both wait until they are done.
    template <typename Items>
    void write(cl::Buffer& buffer, const Items& items) const {
        const auto bytes = std::as_bytes(std::span(items));
        reserve(buffer, bytes.size());
        queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes.size(), bytes.data());
    }
    template <typename Items>
    void read(const cl::Buffer& buffer, Items& items) const {
        const auto bytes = std::as_writable_bytes(std::span(items));
        queue_.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes.size(), bytes.data());
    }

private:
    cl::Kernel& kernel(std::string_view name);

    const Device& device_;
    cl::CommandQueue queue_;
    Build build_;
    std::map<std::string_view, cl::Kernel> kernels_;
};

}  // namespace blobscope
