#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "compute/device.hpp"
#include "compute/pinned_memory.hpp"

namespace blobscope {

// A list that a kernel writes for the host, whose length only the kernel knows. The buffer holds the length
// in the place of a first item, then up to capacity() items. It grows to the longest list seen.
class ResultBytes {
public:
    ResultBytes(const Device& device, cl::CommandQueue queue, std::size_t itemBytes);

    const cl::Buffer& buffer() const { return buffer_; }
    cl_uint capacity() const { return capacity_; }

    // Enqueues the read of the length, and of as many items as it is worth guessing to save a second wait.
    void enqueueFetch(std::size_t guess = 0);

    // Once the queue has finished: reads what is missing. If the list did not fit, this makes room and
    // gives false, and the kernel has to run again.
    bool complete();

protected:
    std::size_t length() const;
    const void* firstItem() const { return host_->bytes().data() + itemBytes_; }

private:
    void allocate(cl_uint capacity);
    void read(std::size_t beginSlot, std::size_t endSlot, bool wait);

    const Device& device_;
    cl::CommandQueue queue_;
    std::size_t itemBytes_;
    cl_uint capacity_ = 0;
    std::size_t fetched_ = 0;
    std::unique_ptr<PinnedMemory> host_;
    cl::Buffer buffer_;
};

template <typename Item>
class ResultList : public ResultBytes {
public:
    ResultList(const Device& device, const cl::CommandQueue& queue)
        : ResultBytes(device, queue, sizeof(Item)) {}

    // After complete().
    std::span<const Item> items() const { return {static_cast<const Item*>(firstItem()), length()}; }
};

}  // namespace blobscope
