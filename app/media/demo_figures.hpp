#pragma once

#include <vector>

#include "core/units.hpp"

namespace blobscope {

constexpr Size demoSize{960, 540};

// A line with round ends, whose thickness runs from one radius to the other.
struct Stroke {
    Vec2 from;
    Vec2 to;
    double fromRadius = 0;
    double toRadius = 0;
};

// The shadow puppets of the demo at this time, in pixels.
std::vector<Stroke> demoStrokes(double seconds);

}  // namespace blobscope
