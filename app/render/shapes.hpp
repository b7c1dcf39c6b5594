#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/blob.hpp"
#include "render/placement.hpp"

// The overlay's geometry, free of GL.
namespace blobscope {

// How far, in target pixels, the straight pieces of a curve may be from it.
constexpr double curveTolerance = 0.3;

// Replaces `curve` with a smooth one through the polygon's corners. Sharp corners stay sharp, and the
// curve strays from each side by `bulge` at most.
void curveThrough(std::span<const Vec2> corners, double bulge, Polygon& curve);

// Tells which places of a path can be left out because it runs straight through them.
class PathThinner {
public:
    explicit PathThinner(Vec2 start) : kept_(start), last_(start) {}

    // Moves on to the next place, which differs from the last. True if that last one has to be kept.
    bool turnsBefore(Vec2 next) {
        // An arc is four times as far from its tangent as from its chord.
        constexpr double limit = 4 * curveTolerance;
        const double aside = cross(heading_, next - kept_);
        const bool turns =
            aside * aside > limit * limit * dot(heading_, heading_) || dot(heading_, next - last_) < 0;
        if (turns) kept_ = last_;
        if (kept_ == last_) heading_ = next - kept_;
        last_ = next;
        return turns;
    }

private:
    Vec2 kept_;
    Vec2 last_;
    Vec2 heading_;
};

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
