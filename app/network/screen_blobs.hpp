#pragma once

#include <vector>

#include "core/frame_result.hpp"
#include "geometry/calibration.hpp"

namespace blobscope {

// TUIO repeats its list of ids in every packet, and a longer one would leave no room.
constexpr std::size_t maxBlobsSent = 200;

// A track as the screen sees it. Places and lengths are fractions of its width and height.
struct ScreenBlob {
    TrackId id = 0;
    Vec2 center;
    Vec2 velocity;  // a second
    Vec2 boxStart;
    Vec2 boxEnd;
    double area = 0;
    double angle = 0;  // of the major axis, pointed forwards: radians from 0 to 2 pi, clockwise
    Vec2 extent;       // the major axis over the screen's width, and the minor over its height
    Time age{};
    std::vector<const Outline*> outlines;  // still in pixels
};

// Points into the result that it is made from.
struct ScreenBlobs {
    std::vector<ScreenBlob> blobs;  // by rising id
    std::size_t leftOut = 0;
};

// The oldest of the tracks whose boxes reach onto the screen.
ScreenBlobs toScreenBlobs(const FrameResult& result, const Calibration& calibration);

}  // namespace blobscope
