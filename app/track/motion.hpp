#pragma once

#include "core/units.hpp"

namespace blobscope {

// A Kalman filter for place and velocity, alike in x and y. It learns how abruptly its subject moves and
// how much the measured centre jitters, so that neither is a setting. Pixels and seconds.
class Motion {
public:
    // `size` is the subject's; `speed` is how far off `velocity` may be, in any direction.
    Motion(Vec2 place, Vec2 velocity, double size, double speed);

    void predict(double seconds);

    // Takes a measured centre, whose variance is `doubt` above the usual.
    void correct(Vec2 measured, double doubt);

    // Adapts the noise levels to a measurement, before it is taken.
    void learn(Vec2 measured, double doubt);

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
    double jitter_;
    double agility_;  // variance that the velocity gains in a second
    double leastAgility_;
    double placeVariance_;
    double covariance_ = 0;
    double velocityVariance_;
};

}  // namespace blobscope
