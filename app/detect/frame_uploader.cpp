#include "detect/frame_uploader.hpp"

#include "compute/pinned_memory.hpp"

namespace blobscope {

FrameUploader::FrameUploader(const Device& device, cl::CommandQueue queue)
    : device_(device), queue_(std::move(queue)) {}

DeviceFrame FrameUploader::upload(const Frame& frame) {
    const auto* pinned = dynamic_cast<const PinnedMemory*>(frame.memory.get());
    if (const cl::Buffer* inPlace = pinned ? pinned->inPlace(device_.context()) : nullptr) {
        return {frame.layout, *inPlace, frame.memory};
    }
    const std::size_t bytes = frame.layout.bytes();
    const auto copy = copies_.take([&](const Copy& idle) { return idle.bytes == bytes; },
                                   [&] {
                                       return std::make_unique<Copy>(Copy{bytes, device_.makeBuffer(bytes)});
                                   });
    queue_.enqueueWriteBuffer(copy->buffer, CL_FALSE, 0, bytes, frame.memory->bytes().data());
    return {frame.layout, copy->buffer, copy};
}

}  // namespace blobscope
