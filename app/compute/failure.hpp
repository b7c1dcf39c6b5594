#pragma once

#include <string>

#include "compute/opencl.hpp"

namespace blobscope {

// An OpenCL failure in words: one line with the cause and the remedy.
std::string describe(const cl::Error& error);

}  // namespace blobscope
