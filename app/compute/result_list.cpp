#include "compute/result_list.hpp"

#include <algorithm>
#include <cstring>

namespace blobscope {

ResultBytes::ResultBytes(const Device& device, cl::CommandQueue queue, std::size_t itemBytes)
    : device_(device), queue_(std::move(queue)), itemBytes_(itemBytes) {
    allocate(4096);
}

void ResultBytes::enqueueFetch(std::size_t guess) {
    fetched_ = std::min<std::size_t>(guess, capacity_);
    read(0, 1 + fetched_, false);
}

bool ResultBytes::complete() {
    const std::size_t count = length();
    if (count > capacity_) {
        allocate(static_cast<cl_uint>(count + count / 4));
        return false;
    }
    if (count > fetched_) read(1 + fetched_, 1 + count, true);
    return true;
}

std::size_t ResultBytes::length() const {
    cl_uint count = 0;
    std::memcpy(&count, host_->bytes().data(), sizeof count);
    return count;
}

void ResultBytes::allocate(cl_uint capacity) {
    const std::size_t bytes = (std::size_t{capacity} + 1) * itemBytes_;
    auto host = std::make_unique<PinnedMemory>(queue_, bytes, !device_.info().gpu);
    const cl::Buffer* inPlace = host->inPlace(device_.context());
    buffer_ = inPlace ? *inPlace : device_.makeBuffer(bytes);
    host_ = std::move(host);
    capacity_ = capacity;
}

void ResultBytes::read(std::size_t beginSlot, std::size_t endSlot, bool wait) {
    if (host_->inPlace(device_.context())) return;
    const std::size_t offset = beginSlot * itemBytes_;
    queue_.enqueueReadBuffer(buffer_, wait, offset, (endSlot - beginSlot) * itemBytes_,
                             host_->bytes().data() + offset);
}

}  // namespace blobscope
