#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/failure.hpp"
#include "compute/opencl.hpp"
#include "core/frame.hpp"

namespace blobscope {

class ProgramCache;

struct DeviceInfo {  // NOLINT(bugprone-exception-escape)
    cl::Device handle;
    std::string name;
    std::string platform;
    bool gpu = false;
};

// GPUs first.
std::vector<DeviceInfo> listDevices();

// `wish` is empty (the first GPU, else any), "cpu", "gpu" or part of a name.
DeviceInfo chooseDevice(std::string_view wish);

// An OpenCL context on one device. Any thread may use it, with a queue of its own.
class Device {
public:
    // `sharing` holds the key and value pairs that tie the context to a GL context, if any.
    explicit Device(DeviceInfo info, std::span<const cl_context_properties> sharing = {});

    const DeviceInfo& info() const { return info_; }
    const cl::Context& context() const { return context_; }
    cl::CommandQueue makeQueue() const;

    // Work-items in a group that this device is sure to run: a power of two, 256 at most.
    int groupSize() const { return std::min(largestGroup_, 256); }
    // The largest power of two that a kernel may ask for with reqd_work_group_size.
    int largestGroup() const { return largestGroup_; }

    // Device memory with no defined content. Throws an Error if the device cannot hold that much.
    cl::Buffer makeBuffer(std::size_t bytes) const;

    // The named files of kernels/ ("label.cl"), joined in order. Built once, and cached on disk.
    // Besides `defines` ("-D NAME=1 ..."), they see ON_GPU (0 or 1) and GROUP_SIZE.
    cl::Program program(std::initializer_list<std::string_view> files, const std::string& defines = {}) const;

    // Recycled, pinned memory for sources to decode into. It may outlive the device.
    FrameAllocator frameAllocator() const { return frameAllocator_; }

private:
    DeviceInfo info_;
    cl::Context context_;
    int largestGroup_;
    std::shared_ptr<ProgramCache> programs_;
    FrameAllocator frameAllocator_;
};

}  // namespace blobscope
