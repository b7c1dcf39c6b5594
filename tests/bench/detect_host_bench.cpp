// The time that the detector spends on the host, outside OpenCL's calls: CSV in microseconds a frame.

#include <dlfcn.h>
#include <fmt/core.h>

#include "compute/device.hpp"
#include "detect/detector.hpp"
#include "detect/mask_patterns.hpp"
#include "settings/presets.hpp"

namespace {

blobscope::Clock::duration timeInOpenCl{};

template <typename... Args>
cl_int callTimed(void* function, Args... args) {
    const auto start = blobscope::Clock::now();
    const cl_int status = reinterpret_cast<cl_int (*)(Args...)>(function)(args...);
    timeInOpenCl += blobscope::Clock::now() - start;
    return status;
}

}  // namespace

// The calls that take time go through these, so that the rest of a frame's time is the host's own.
#define FORWARD_TIMED(...)                                \
    static void* const real = dlsym(RTLD_NEXT, __func__); \
    return callTimed(real, __VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clFinish(cl_command_queue queue) {
    FORWARD_TIMED(queue);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local, cl_uint waits,
                              const cl_event* after, cl_event* event) {
    FORWARD_TIMED(queue, kernel, dimensions, offset, global, local, waits, after, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool block, size_t offset, size_t size,
                           void* to, cl_uint waits, const cl_event* after, cl_event* event) {
    FORWARD_TIMED(queue, buffer, block, offset, size, to, waits, after, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool block, size_t offset, size_t size,
                            const void* from, cl_uint waits, const cl_event* after, cl_event* event) {
    FORWARD_TIMED(queue, buffer, block, offset, size, from, waits, after, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

int main() {
    using namespace blobscope;
    const auto device = std::make_shared<Device>(chooseDevice(""));
    const DetectSettings settings = withPreset({}, "raw").detect;
    Detector detector(device);
    Detection found;
    fmt::print("width,height,blobs,outside_opencl\n");
    for (const Size size : {Size{640, 480}, {1920, 1080}, {3840, 2160}}) {
        for (const int discs : {10, 200}) {
            Frame frame = patterns::darkOn(patterns::discs(size, discs), device->frameAllocator());
            std::vector<std::chrono::duration<double, std::micro>> times(201);
            for (auto& time : times) {
                frame.time += fromSeconds(1.0 / 30);
                timeInOpenCl = {};
                const auto start = Clock::now();
                detector.detect(frame, settings, {.scene = true}, found);
                time = Clock::now() - start - timeInOpenCl;
            }
            std::ranges::sort(times);
            fmt::print("{},{},{},{:.1f}\n", size.width, size.height, found.blobs.size(),
                       times[times.size() / 2].count());
        }
    }
}
