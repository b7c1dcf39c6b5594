#include "core/frame.hpp"

#include <vector>

#include "core/error.hpp"

namespace blobscope {
namespace {

class HostMemory final : public FrameMemory {
public:
    explicit HostMemory(std::size_t size) : bytes_(size) {}
    std::span<std::uint8_t> bytes() override { return bytes_; }

private:
    std::vector<std::uint8_t> bytes_;
};

}  // namespace

void checkPictureSize(Size size) {
    if (size.width < 1 || size.height < 1) throw Error("the picture is empty");
    if (size.width > maxPictureSide || size.height > maxPictureSide || size.area() > maxPictureArea) {
        throw Error(
            "the picture is {}x{}, past the limit of {} pixels a side and {} million in all; scale it down",
            size.width, size.height, maxPictureSide, maxPictureArea / 1'000'000);
    }
}

std::shared_ptr<FrameMemory> allocateHostMemory(std::size_t bytes) {
    return std::make_shared<HostMemory>(bytes);
}

Frame makeFrame(const FrameLayout& layout, const FrameAllocator& allocate) {
    checkPictureSize(layout.size);
    return {.layout = layout, .memory = allocate(layout.bytes())};
}

}  // namespace blobscope
