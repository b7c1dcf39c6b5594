#include "render/shared_scene.hpp"

namespace blobscope {
namespace {

void reserveBuffer(const GlBuffer& buffer, std::size_t bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_DYNAMIC_COPY);
}

cl::array<cl::size_type, 3> regionOf(const GlTexture& texture) {
    return {static_cast<cl::size_type>(texture.size().width),
            static_cast<cl::size_type>(texture.size().height), 1};
}

}  // namespace

SharedTargets::SharedTargets(const Device& device, const FrameLayout& layout) {
    picture_.reserve(layout);
    reserveBuffer(points_.vertices, layout.size.area() * sizeof(PointVertex));
    reserveBuffer(points_.drawCommand, 4 * sizeof(GLuint));
    glFinish();

    const cl::Context& context = device.context();
    luma_ = cl::ImageGL(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, picture_.luma.name());
    vertices_ = cl::BufferGL(context, CL_MEM_READ_WRITE, points_.vertices);
    drawCommand_ = cl::BufferGL(context, CL_MEM_READ_WRITE, points_.drawCommand);
    all_ = {luma_, vertices_, drawCommand_};
    if (!layout.color) return;
    chroma_ = cl::ImageGL(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, picture_.chroma.name());
    all_.push_back(chroma_);
}

void SharedTargets::write(const cl::CommandQueue& queue, const cl::Buffer& pixels,
                          const PointWriter& writePoints) {
    // Only finishing each side's work orders the two on every driver.
    glFinish();
    queue.enqueueAcquireGLObjects(&all_);
    queue.enqueueCopyBufferToImage(pixels, luma_, 0, {0, 0, 0}, regionOf(picture_.luma));
    if (picture_.layout.color)
        queue.enqueueCopyBufferToImage(pixels, chroma_, picture_.layout.lumaBytes(), {0, 0, 0},
                                       regionOf(picture_.chroma));
    writePoints(vertices_, drawCommand_);
    queue.enqueueReleaseGLObjects(&all_);
    queue.finish();
}

SharedScene::SharedScene(std::shared_ptr<Device> device)
    : device_(std::move(device)), queue_(device_->makeQueue()) {}

const SharedTargets* SharedScene::write(const DeviceScene& scene) {
    const DeviceFrame& picture = scene.picture;
    if (picture.pixels.getInfo<CL_MEM_CONTEXT>()() != device_->context()()) return nullptr;
    if (!scatter_) scatter_ = std::make_unique<SceneScatter>(*device_);
    if (!targets_ || targets_->picture().layout != picture.layout) {
        targets_.reset();
        targets_ = std::make_unique<SharedTargets>(*device_, picture.layout);
    }
    targets_->write(queue_, picture.pixels, [&](const cl::Buffer& vertices, const cl::Buffer& drawCommand) {
        scatter_->enqueue(queue_, scene, vertices, drawCommand);
    });
    return targets_.get();
}

}  // namespace blobscope
