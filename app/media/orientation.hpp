#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "core/units.hpp"

struct AVFrame;

namespace blobscope {

// How a stored picture becomes upright: first transposed, then mirrored.
struct Orientation {
    bool transpose = false;
    bool mirrorX = false;
    bool mirrorY = false;

    Size apply(Size stored) const { return transpose ? Size{stored.height, stored.width} : stored; }
};

// From and to the frame's display matrix. Other angles go to the nearest quarter turn.
Orientation orientationOf(const AVFrame& frame);
void setOrientation(AVFrame& frame, Orientation orientation);

// Writes row `y` of the stored picture.
using RowWriter = std::function<void(int y, std::uint8_t* row)>;

struct Plane {
    std::uint8_t* top = nullptr;
    std::ptrdiff_t stride = 0;  // bytes; room for a multiple of 16
    bool wide = false;          // two bytes a pixel
};

// Fills the plane with the upright picture, in one pass over both.
void fillUpright(const Plane& plane, Size stored, Orientation orientation, const RowWriter& writeRow);

}  // namespace blobscope
