#include "detect/row_kernels.hpp"

namespace blobscope {

void RowKernels::reserve(cl::Buffer& buffer, std::size_t bytes) const {
    if (!buffer() || buffer.getInfo<CL_MEM_SIZE>() < bytes) buffer = device_.makeBuffer(bytes);
}

cl::Kernel& RowKernels::kernel(std::string_view name) {
    if (const auto found = kernels_.find(name); found != kernels_.end()) return found->second;

    // Without this option a GPU rounds divisions in its own way.
    const bool exact =
        device_.info().handle.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    const cl::Program program = build_(device_, exact ? "-cl-fp32-correctly-rounded-divide-sqrt" : "");
    return kernels_[name] = cl::Kernel(program, std::string(name).c_str());
}

}  // namespace blobscope
