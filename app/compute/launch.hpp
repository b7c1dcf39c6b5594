#pragma once

#include <cstddef>

#include "compute/opencl.hpp"

namespace blobscope {

template <typename Number>
constexpr Number divideUp(Number value, Number divisor) {
    return (value + divisor - 1) / divisor;
}

// Sets the arguments in order and enqueues the kernel. Unlike cl::KernelFunctor it asks for no event,
// which costs microseconds.
template <typename... Args>
void launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const cl::NDRange& global,
            const cl::NDRange& local, const Args&... args) {
    cl_uint index = 0;
    (kernel.setArg(index++, args), ...);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local);
}

}  // namespace blobscope
