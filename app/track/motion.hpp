#pragma once

#include "core/units.hpp"

namespace blobscope {

// A Kalman filter for place and velocity, alike in x and y. It learns how abruptly its subject moves and
// how much the measured centre jitters, so that neither is a setting. Pixels and frames.
class Motion {
public:
    Motion(Vec2 place, double size);

    // Until a step has been measured: it moves with the flow, give or take a stride.
    void assume(Vec2 flow, double stride, double persistence);
    // `persistence` is the share of its velocity, apart from the flow, that it keeps from frame to frame.
    void predict(double frames, Vec2 flow, double persistence);

    // Takes a measured centre, whose variance is `doubt` above the usual.
    void correct(Vec2 measured, double doubt);

    // Adapts the noise levels to a measurement, before it is taken.
    void learn(Vec2 measured, double doubt);
    // The subject has made a step of about this variance that its motion could not foresee.
    void dart(double variance);

    // Moves the subject without taking that for motion.
    void moveTo(Vec2 place) { place_ = place; }
    void slow(double factor) { velocity_ = velocity_ * factor; }

    Vec2 place() const { return place_; }
    Vec2 velocity() const { return velocity_; }
    // Of the next measurement around place(), along one axis.
    double variance() const { return placeVariance_ + jitter_; }

private:
    Vec2 place_;
    Vec2 velocity_;
    Vec2 lastSurprise_;  // in standard deviations
    double size_;
    double jitter_;
    double accelerationVariance_ = 0;
    double placeVariance_;
    double covariance_ = 0;
    double velocityVariance_ = 0;
};

}  // namespace blobscope
