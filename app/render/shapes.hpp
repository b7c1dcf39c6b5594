#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/blob.hpp"

// The overlay's geometry, free of GL.
namespace blobscope {

// Replaces `curve` with a smooth one through the polygon's corners. Sharp corners stay sharp, and the
// curve strays from each side by `bulge` at most.
void curveThrough(std::span<const Vec2> corners, double bulge, Polygon& curve);

// Finds the pixels whose centres lie inside an odd number of rings. Coordinates count from the target's
// top left corner.
class RingFiller {
public:
    // Nothing outside `clip` is filled.
    void begin(Box clip);
    void addRing(std::span<const Vec2> corners);
    // Appends the runs inside the rings added since the last call.
    void finishShape(std::uint32_t blob);

    std::span<const Run> runs() const { return runs_; }

private:
    Box clip_;
    std::vector<std::uint32_t> crossings_;  // row above column, 16 bits each
    std::vector<Run> runs_;
};

// Each track with its nearest few within `reach`, as ordered pairs of indices, each pair once.
std::vector<std::pair<std::size_t, std::size_t>> nearLinks(std::span<const Track> tracks, double reach);

}  // namespace blobscope
