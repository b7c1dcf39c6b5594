#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "core/units.hpp"

namespace blobscope {

// The largest picture taken. Coordinates fit 16 bits, and 8K video uses half of the area.
constexpr int maxPictureSide = 16384;
constexpr std::size_t maxPictureArea = std::size_t{1} << 26;

// Throws an Error for a picture past the limits.
void checkPictureSize(Size size);

enum class ColorMatrix { bt601, bt709, bt2020 };

// The one layout that every source delivers, upright and at full range: the luma plane, then, if there
// is colour, a plane of 8-bit Cb Cr pairs at half the width and height. Row padding holds any value.
struct FrameLayout {
    Size size;
    bool deep = false;  // 16-bit samples, where 65535 is luma 255
    bool color = false;
    ColorMatrix matrix = ColorMatrix::bt601;

    // Samples in a row of either plane. Padded, so that kernels load whole aligned vectors.
    constexpr int pitch() const { return (size.width + 63) / 64 * 64; }
    constexpr Size chromaSize() const { return {(size.width + 1) / 2, (size.height + 1) / 2}; }
    constexpr std::size_t lumaBytes() const { return Size{pitch(), size.height}.area() * (deep ? 2 : 1); }
    constexpr std::size_t chromaBytes() const {
        return color ? Size{pitch(), chromaSize().height}.area() : 0;
    }
    constexpr std::size_t bytes() const { return lumaBytes() + chromaBytes(); }
    bool operator==(const FrameLayout&) const = default;
};

// Memory for one picture. A compute device supplies the kind that it reads fastest.
class FrameMemory {
public:
    virtual ~FrameMemory() = default;
    virtual std::span<std::uint8_t> bytes() = 0;
};

// Callable from any thread.
using FrameAllocator = std::function<std::shared_ptr<FrameMemory>(std::size_t bytes)>;

// Ordinary, zeroed memory.
std::shared_ptr<FrameMemory> allocateHostMemory(std::size_t bytes);

// Copies share the pixels, which nobody changes once the source has handed the frame over.
struct Frame {
    FrameLayout layout;
    std::shared_ptr<FrameMemory> memory;
    std::int64_t index = 0;       // place in the source, from 0
    Time time{};                  // since the source's first frame; always rises
    Clock::time_point decodedAt;  // where latency starts
    double pixelAspect = 1;       // a pixel's true width over its height

    explicit operator bool() const { return memory != nullptr; }

    // Sample is uint16_t for a deep frame.
    template <typename Sample = std::uint8_t>
    Sample* lumaRow(int y) const {
        return reinterpret_cast<Sample*>(memory->bytes().data()) + Size{layout.pitch(), y}.area();
    }

    std::uint8_t* chromaRow(int y) const {
        return memory->bytes().data() + layout.lumaBytes() + Size{layout.pitch(), y}.area();
    }

    // 0 to 255, with decimals for a deep frame.
    double lumaAt(int x, int y) const {
        return layout.deep ? lumaRow<std::uint16_t>(y)[x] / 257.0 : lumaRow(y)[x];
    }
};

Frame makeFrame(const FrameLayout& layout, const FrameAllocator& allocate = allocateHostMemory);

}  // namespace blobscope
