#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

// A picture's luma, or a difference of two, as the mean of the pixels up to `radius` from a place.
using LumaAround = std::function<double(int x, int y, int radius)>;

// The luma of a picture's ground as a smooth surface, which follows uneven light and passes under whatever
// stands out. It means something only where most of the picture is bare.
class SmoothGround {
public:
    // `unit` is the luma step that matters.
    SmoothGround(const LumaAround& picture, Size size, double unit);

    double lumaAt(int x, int y) const;
    // lumaAt() for all pixels of a row, but faster.
    void fillRow(int y, std::span<float> lumas) const;
    // The share of the picture that lies this near to the surface, grain aside.
    double shareWithin(double lumas) const;
    // The deviation of single pixels of the ground from the surface.
    double roughness() const { return roughness_; }

private:
    std::vector<float> missesOf(std::vector<float> lumas) const;
    void refine(int reach, double unit);

    Size nodes_;
    Vec2 nodesPerPixel_;
    std::vector<float> shown_;  // the picture at each node
    std::vector<float> surface_;
    double roughness_ = 0;
};

}  // namespace blobscope
