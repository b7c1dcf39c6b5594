#pragma once

#include <map>
#include <mutex>
#include <string>

#include "compute/opencl.hpp"

namespace blobscope {

// Built programs, in memory and on disk. Any thread may use it.
class ProgramCache {
public:
    ProgramCache(cl::Context context, cl::Device device);

    // Throws an Error with the compiler's complaint if the source does not build.
    cl::Program get(const std::string& source, const std::string& options);

private:
    cl::Context context_;
    cl::Device device_;
    std::string driver_;
    std::mutex mutex_;
    std::map<std::size_t, cl::Program> built_;
};

}  // namespace blobscope
