#include "compute/pinned_memory.hpp"

#include <new>

namespace blobscope {
namespace {

// CPU drivers work in the host's memory only if it starts on a page.
constexpr std::align_val_t pageAlignment{4096};

void CL_CALLBACK freePages(cl_mem /*buffer*/, void* pages) {
    ::operator delete(pages, pageAlignment);
}

}  // namespace

PinnedMemory::PinnedMemory(cl::CommandQueue queue, std::size_t size, bool inPlace)
    : queue_(std::move(queue)), context_(queue_.getInfo<CL_QUEUE_CONTEXT>()), inPlace_(inPlace) {
    void* start = nullptr;
    if (inPlace) {
        start = ::operator new(size, pageAlignment);
        buffer_ = cl::Buffer(context_, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, size, start);
        buffer_.setDestructorCallback(freePages, start);
    } else {
        buffer_ = cl::Buffer(context_, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size);
        start = queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size);
    }
    bytes_ = {static_cast<std::uint8_t*>(start), size};
}

PinnedMemory::~PinnedMemory() {
    if (inPlace_) return;
    // The C calls do not throw when the device is lost.
    clEnqueueUnmapMemObject(queue_(), buffer_(), bytes_.data(), 0, nullptr, nullptr);
    clFinish(queue_());
}

const cl::Buffer* PinnedMemory::inPlace(const cl::Context& context) const {
    return inPlace_ && context() == context_() ? &buffer_ : nullptr;
}

}  // namespace blobscope
