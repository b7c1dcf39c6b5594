#include "track/posture.hpp"

#include "track/shape.hpp"

namespace blobscope {
namespace {

constexpr double leanResolution = 0.5;  // pixels: a box has whole ones

}  // namespace

Vec2 leanOf(const Blob& blob) {
    const Box& box = blob.box;
    return blob.center - Vec2{box.left + (box.width - 1) / 2.0, box.top + (box.height - 1) / 2.0};
}

Posture::Posture(const Blob& blob) : lean_(leanOf(blob)), leanVariance_(dot(lean_, lean_) / 4) {}

void Posture::learn(const Blob& blob) {
    const Vec2 change = leanOf(blob) - lean_;
    lean_ = leanOf(blob);
    leanVariance_ += 0.1 * (dot(change, change) / (2 * std::max(frames_, 1.0)) - leanVariance_);
    frames_ = 0;
}

double Posture::likeness(const Blob& blob) const {
    const Vec2 change = leanOf(blob) - lean_;
    const double variance = leanVariance_ * frames_ + squared(leanResolution);
    return 1 / squared(1 + dot(change, change) / (2 * variance));
}

}  // namespace blobscope
