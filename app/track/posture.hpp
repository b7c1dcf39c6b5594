#pragma once

#include "core/blob.hpp"

namespace blobscope {

// From the middle of the box to the centre of mass: towards the head of a fish or the body of a mouse.
Vec2 leanOf(const Blob& blob);

// Which way a subject is turned. Look-alikes that cross seldom face the same way.
class Posture {
public:
    explicit Posture(const Blob& blob);

    // A frame passes.
    void age() { ++frames_; }
    void learn(const Blob& blob);

    // 1 if the blob's heavy end points as the subject's last did, falling towards 0. It says less the
    // longer ago that was, and nothing of a symmetric shape.
    double likeness(const Blob& blob) const;

private:
    Vec2 lean_;
    double leanVariance_;  // gained in a frame
    double frames_ = 0;    // since it was seen
};

}  // namespace blobscope
