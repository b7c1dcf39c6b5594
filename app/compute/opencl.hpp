#pragma once

// The bindings' move assignments are noexcept, yet throw if a handle is invalid. Ours never are, so the
// structs that hold them switch off the check for escaping exceptions.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
