#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

// Pixels side by side in one row. Lists of runs are in raster order.
struct Run {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint32_t length = 0;
    std::uint32_t blob = 0;  // index into the frame's blobs

    bool operator==(const Run&) const = default;
};

// The ellipse with a shape's second moments.
struct Ellipse {
    double angle = 0;  // of the major axis: radians in (-pi/2, pi/2], from +x towards +y
    double major = 0;  // full lengths, in pixels
    double minor = 0;

    bool operator==(const Ellipse&) const = default;
};

// Central second moments over area, in square pixels, with each pixel a unit square.
struct Spread {
    double xx = 0;
    double xy = 0;
    double yy = 0;

    bool operator==(const Spread&) const = default;
};

Ellipse toEllipse(const Spread& spread);

// What an ellipse becomes when a linear map takes its two full axes to these.
Ellipse ellipseWithAxes(Vec2 first, Vec2 second);

// A connected component.
struct Blob {
    Vec2 center;
    Box box;
    Spread spread;
    std::uint32_t area = 0;
    float meanLuma = 0;

    bool operator==(const Blob&) const = default;
};

// How a blob is coloured, in 257ths of a level: Y, Cb and Cr of its upper, middle and lower third, and then
// the standard deviation of its luma.
using Shading = std::array<std::uint16_t, 10>;

// Counts from 1. 0 stands for a blob that is not confirmed yet, which no output reports.
using TrackId = std::int64_t;

enum class TrackState : std::uint8_t { seen, merged, predicted };

// One subject in one frame: a row of the blobs file.
struct Track {
    TrackId id = 0;
    Vec2 center;
    Box box;
    Ellipse ellipse;  // of the true shape, in pixel heights
    std::uint32_t area = 0;
    float meanLuma = 0;
    Vec2 velocity;       // pixels a second
    double heading = 0;  // radians in (-pi, pi]; the major axis, pointed forwards
    Time age{};
    TrackState state = TrackState::seen;

    bool operator==(const Track&) const = default;
};

// A blob's border in pixels. It runs between pixels, so its corners lie on halves.
struct Outline {
    TrackId id = 0;
    Polygon outer;
    std::vector<Polygon> holes;
    Polygon hull;
    std::vector<Vec2> tips;

    bool operator==(const Outline&) const = default;
};

}  // namespace blobscope
