#include "compute/failure.hpp"

#include <fmt/core.h>

namespace blobscope {
namespace {

const char* causeAndRemedy(cl_int code) {
    switch (code) {
        case CL_OUT_OF_HOST_MEMORY: return "the computer ran out of memory; close other programs";
        case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        case CL_INVALID_BUFFER_SIZE:
            return "the OpenCL device ran out of memory; use a smaller picture, or --device cpu";
        case CL_DEVICE_NOT_FOUND:
        case CL_DEVICE_NOT_AVAILABLE:
            return "the OpenCL device is busy or gone; choose another with --device";
        case CL_OUT_OF_RESOURCES:
        case CL_INVALID_COMMAND_QUEUE:
        case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
            return "the OpenCL device stopped working; start again, or use --device cpu";
        case CL_COMPILER_NOT_AVAILABLE:
            return "the OpenCL driver has no compiler; install all of it, or use --device cpu";
        default: return "the OpenCL driver refused a call; update it, or use --device cpu";
    }
}

}  // namespace

std::string describe(const cl::Error& error) {
    return fmt::format("{} ({} gave {})", causeAndRemedy(error.err()), error.what(), error.err());
}

}  // namespace blobscope
