#include "compute/device.hpp"

#include <algorithm>
#include <bit>

#include "compute/driver_cache.hpp"
#include "compute/pinned_memory.hpp"
#include "compute/program_cache.hpp"
#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/recycler.hpp"
#include "core/text.hpp"

namespace blobscope {
namespace {

// Without a platform or a device, the calls report an error where an empty list is meant.
std::vector<cl::Platform> listPlatforms() {
    prepareDriverCache();
    cl_uint count = 0;
    if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    return platforms;
}

std::vector<cl::Device> devicesOf(const cl::Platform& platform) {
    cl_uint count = 0;
    if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) return {};
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    return devices;
}

bool grants(const DeviceInfo& device, const std::string& wish) {
    if (wish == "gpu") return device.gpu;
    if (wish == "cpu") return !device.gpu;
    return toLower(device.name + " " + device.platform).find(wish) != std::string::npos;
}

cl::Context makeContext(const cl::Device& device, std::span<const cl_context_properties> sharing) {
    cl_platform_id platform = nullptr;
    device.getInfo(CL_DEVICE_PLATFORM, &platform);
    std::vector<cl_context_properties> properties(sharing.begin(), sharing.end());
    properties.insert(properties.end(),
                      {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0});
    return cl::Context(device, properties.data());
}

int largestGroupOf(const cl::Device& device) {
    return static_cast<int>(
        std::bit_floor(std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().front())));
}

FrameAllocator makeFrameAllocator(cl::CommandQueue queue, bool inPlace) {
    return
        [queue = std::move(queue), inPlace, recycler = Recycler<PinnedMemory>()](std::size_t bytes) mutable {
            return recycler.take([&](PinnedMemory& idle) { return idle.bytes().size() == bytes; },
                                 [&] { return std::make_unique<PinnedMemory>(queue, bytes, inPlace); });
        };
}

}  // namespace

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> found;
    for (const cl::Platform& platform : listPlatforms()) {
        for (const cl::Device& device : devicesOf(platform)) {
            if (!device.getInfo<CL_DEVICE_AVAILABLE>()) continue;
            found.push_back({.handle = device,
                             .name = std::string(trim(device.getInfo<CL_DEVICE_NAME>())),
                             .platform = platform.getInfo<CL_PLATFORM_NAME>(),
                             .gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0});
        }
    }
    std::stable_partition(found.begin(), found.end(), [](const DeviceInfo& device) { return device.gpu; });
    return found;
}

DeviceInfo chooseDevice(std::string_view wish) {
    const std::vector<DeviceInfo> devices = listDevices();
    if (devices.empty()) {
        throw Error(
            "no OpenCL device found; install your GPU's OpenCL driver, or pocl-opencl-icd to use the CPU");
    }
    std::string names;
    for (const DeviceInfo& device : devices) {
        if (grants(device, toLower(wish))) return device;
        names += fmt::format("{}'{}'", names.empty() ? "" : ", ", device.name);
    }
    throw Error("no OpenCL device matches '{}'; choose from {}", wish, names);
}

Device::Device(DeviceInfo info, std::span<const cl_context_properties> sharing)
    : info_(std::move(info)),
      context_(makeContext(info_.handle, sharing)),
      largestGroup_(largestGroupOf(info_.handle)),
      programs_(std::make_shared<ProgramCache>(context_, info_.handle)),
      frameAllocator_(makeFrameAllocator(makeQueue(), !info_.gpu)) {}

cl::CommandQueue Device::makeQueue() const {
    return {context_, info_.handle};
}

cl::Buffer Device::makeBuffer(std::size_t bytes) const {
    const cl_ulong limit = info_.handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    if (bytes > limit) {
        throw Error(
            "{} holds at most {} MB in one piece, and this picture needs {}; scale it down, or use "
            "another --device",
            info_.name, limit >> 20, bytes >> 20);
    }
    return {context_, CL_MEM_READ_WRITE, bytes};
}

cl::Program Device::program(std::initializer_list<std::string_view> files, const std::string& defines) const {
    std::string source;
    for (const std::string_view file : files) {
        source += fmt::format("#line 1 \"{}\"\n{}\n", file, embeddedFile(fmt::format("kernels/{}", file)));
    }
    return programs_->get(source, fmt::format("-cl-std=CL1.2 -w -D ON_GPU={:d} -D GROUP_SIZE={} {}",
                                              info_.gpu, groupSize(), defines));
}

}  // namespace blobscope
