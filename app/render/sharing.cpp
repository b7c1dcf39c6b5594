#include "render/sharing.hpp"

#include <algorithm>

#include "compute/device.hpp"
#include "core/error.hpp"
#include "render/gl_platform.hpp"
#include "render/shared_scene.hpp"

namespace blobscope {
namespace {

// Whether bytes that OpenCL writes into each kind of shared object are the ones that GL reads.
bool survivesRoundTrip(const Device& device, const FrameLayout& layout) {
    std::vector<std::uint8_t> written(layout.bytes());
    std::ranges::generate(written, [next = 0]() mutable { return ++next % 251; });
    const cl::CommandQueue queue = device.makeQueue();
    const cl::Buffer pixels = device.makeBuffer(written.size());
    queue.enqueueWriteBuffer(pixels, CL_TRUE, 0, written.size(), written.data());

    SharedTargets targets(device, layout);
    targets.write(queue, pixels, [&](const cl::Buffer& vertices, const cl::Buffer&) {
        queue.enqueueCopyBuffer(pixels, vertices, 0, 0, written.size());
    });

    std::vector<std::uint8_t> planes(written.size());
    targets.picture().luma.download(planes.data());
    targets.picture().chroma.download(planes.data() + layout.lumaBytes());
    std::vector<std::uint8_t> vertices(written.size());
    glBindBuffer(GL_ARRAY_BUFFER, targets.points().vertices);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, vertices.size(), vertices.data());
    return planes == written && vertices == written;
}

// A driver's list of extensions cannot be trusted either way, so this tries. Throws an Error with the reason.
std::shared_ptr<Device> openSharing(const DeviceInfo& info) {
    if (!info.gpu) throw Error("the OpenCL device is not a GPU");
    if (!GLAD_GL_ARB_draw_indirect) throw Error("OpenGL cannot take a count from the device");
    try {
        auto device = std::make_shared<Device>(info, sharingProperties());
        for (const bool deep : {false, true})
            if (!survivesRoundTrip(*device, {.size = {64, 8}, .deep = deep, .color = true}))
                throw Error("OpenGL does not see what OpenCL writes");
        return device;
    } catch (const cl::Error& error) {
        throw Error("the driver does not share between {} and the window's {} ({} gave {})", info.name,
                    reinterpret_cast<const char*>(glGetString(GL_RENDERER)), error.what(), error.err());
    }
}

}  // namespace

DisplayDevice openDisplayDevice(std::string_view wish, Sharing sharing) {
    const DeviceInfo info = chooseDevice(wish);
    std::string reason = "sharing is switched off";
    try {
        if (sharing != Sharing::off) return {.device = openSharing(info), .shared = true};
    } catch (const Error& error) {
        reason = error.what();
    }
    if (sharing == Sharing::on)
        throw Error("CL/GL sharing does not work: {}; use --sharing auto, which copies instead", reason);
    return {.device = std::make_shared<Device>(info), .reason = reason};
}

}  // namespace blobscope
