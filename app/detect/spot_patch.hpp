#pragma once

#include <vector>

#include "core/frame.hpp"

namespace blobscope {

// The first and second derivatives of a patch, smoothed by a window, at one place.
struct Derivatives {
    Vec2 slope;
    Vec2 curvature;  // along each axis
    double twist = 0;
    Vec2 slopeNoise;          // the slope's expected error from the pixels' noise,
    double slopeTexture = 0;  // and from a ground that is no plane
};

// A square of a picture around one spot, less the ground's level and tilt. Values are in the picture's own
// steps, and places in its pixels. One thread at a time.
class SpotPatch {
public:
    // Takes all within `reach` of the middle. Beyond the picture, its border repeats.
    void read(const Frame& picture, Vec2 middle, double reach);

    // The window falls to 0 at `halfWidth` from the place.
    Derivatives derivativesAt(Vec2 place, Vec2 halfWidth) const;

    static constexpr int longestReach = 31;

private:
    struct Block {
        float mean = 0;
        float variance = 0;
        float grain = 0;  // the variance that the steps between neighbours show
    };

    template <typename Sample>
    void copy(const Frame& picture);
    Block blockAt(int left, int top, int size) const;
    void measureGround();
    const float* row(int y) const { return values_.data() + std::ptrdiff_t{y} * side_; }

    int left_ = 0;
    int top_ = 0;
    int side_ = 0;
    std::vector<float> values_;
    float level_ = 0;
    Vec2 tilt_;             // for each pixel
    double noise_ = 0;      // the deviation from pixel to pixel
    double roughness_ = 0;  // how far the tilt under the spot may differ
};

}  // namespace blobscope
