#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/opencl.hpp"
#include "core/frame.hpp"

namespace blobscope {

struct DeviceInfo {
    cl::Device handle;
    std::string name;
    std::string platform;
    bool gpu = false;
};

// GPUs first.
std::vector<DeviceInfo> listDevices();

// `wish` is empty (the first GPU, else any), "cpu", "gpu" or part of a name.
DeviceInfo chooseDevice(std::string_view wish);

// An OpenCL failure in words.
std::string describe(const cl::Error& error);

// An OpenCL context on one device. Any thread may use it, with a queue of its own.
class Device {
public:
    // `sharing` holds the key and value pairs that tie the context to a GL context, if any.
    explicit Device(DeviceInfo info, std::span<const cl_context_properties> sharing = {});

    const DeviceInfo& info() const { return info_; }
    const cl::Context& context() const { return context_; }
    cl::CommandQueue makeQueue() const;

    // The named files of kernels/, joined in order. Built once, and cached on disk.
    cl::Program program(std::initializer_list<std::string_view> files, const std::string& defines = {}) const;

    // Recycled, pinned memory for sources to decode into. It may outlive the device.
    FrameAllocator frameAllocator() const;

private:
    DeviceInfo info_;
    cl::Context context_;
};

}  // namespace blobscope
