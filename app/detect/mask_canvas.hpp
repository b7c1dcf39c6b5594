#pragma once

#include <cstdint>
#include <vector>

#include "core/frame.hpp"

namespace blobscope {

// A bit mask on the host, in the layout of a BitMask. It starts empty, and clips what is painted.
class MaskCanvas {
public:
    explicit MaskCanvas(Size size);

    void paint(const Box& box, bool set);
    // The pixels whose centres lie inside. Corners are fractions of the picture.
    void paint(const Polygon& polygon, bool set);

    bool isSet(int x, int y) const { return (words_[y * wordsPerRow_ + x / 64] >> x % 64 & 1) != 0; }
    const std::vector<std::uint64_t>& words() const { return words_; }

private:
    Size size_;
    int wordsPerRow_;
    std::vector<std::uint64_t> words_;
};

// The pixels that the polygons let through.
MaskCanvas paintRegion(const std::vector<Polygon>& include, const std::vector<Polygon>& exclude, Size size);

}  // namespace blobscope
