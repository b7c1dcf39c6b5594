#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "compute/device.hpp"
#include "detect/device_scene.hpp"
#include "render/picture_pass.hpp"
#include "render/point_painter.hpp"

namespace blobscope {

// GL textures and buffers that OpenCL writes into, so that a frame's picture and points reach the screen
// without visiting the host.
class SharedTargets {
public:
    SharedTargets(const Device& device, const FrameLayout& layout);

    // Holds them for OpenCL once, which is the costly part, while it copies the picture and `writePoints`
    // enqueues the filling of the vertices and the draw command. GL may use them on return.
    using PointWriter = std::function<void(const cl::Buffer& vertices, const cl::Buffer& drawCommand)>;
    void write(const cl::CommandQueue& queue, const cl::Buffer& pixels, const PointWriter& writePoints);

    const PictureTextures& picture() const { return picture_; }
    const SharedPoints& points() const { return points_; }

private:
    // Declared first, as OpenCL has to let go of them before GL deletes them.
    PictureTextures picture_;
    SharedPoints points_;

    cl::ImageGL luma_;
    cl::ImageGL chroma_;
    cl::BufferGL vertices_;
    cl::BufferGL drawCommand_;
    std::vector<cl::Memory> all_;
};

// The shared path from a device's scenes to GL.
class SharedScene {
public:
    explicit SharedScene(std::shared_ptr<Device> device);

    // Null for a scene from another device. It stays valid until the next call.
    const SharedTargets* write(const DeviceScene& scene);

private:
    std::shared_ptr<Device> device_;
    cl::CommandQueue queue_;
    std::unique_ptr<SceneScatter> scatter_;  // built late, so that the window opens before kernels compile
    std::unique_ptr<SharedTargets> targets_;
};

}  // namespace blobscope
