#include "track/motion.hpp"

#include <algorithm>

#include "track/shape.hpp"

namespace blobscope {
namespace {

constexpr double leastJitter = 0.02;     // square pixels: what the pixel grid alone causes
constexpr double mostNoise = 1e12;       // keeps the levels finite whatever comes
constexpr double noiseLearning = 0.1;    // per measurement
constexpr double largestSurprise = 2.5;  // standard deviations; one jump must not undo what was learned

}  // namespace

Motion::Motion(Vec2 place, Vec2 velocity, double size, double speed)
    : place_(place),
      velocity_(velocity),
      jitter_(leastJitter + squared(0.03 * size)),
      agility_(squared(speed / 3)),
      leastAgility_(squared(std::min(size, speed) / 4)),
      placeVariance_(jitter_),
      velocityVariance_(squared(speed / 2)) {}

void Motion::predict(double seconds) {
    // Whatever moves can turn, however straight its path has been.
    const double gained = (agility_ + 0.1 * dot(velocity_, velocity_)) * seconds;
    place_ = place_ + velocity_ * seconds;
    placeVariance_ += seconds * (2 * covariance_ + seconds * (velocityVariance_ + gained / 3));
    covariance_ += seconds * (velocityVariance_ + gained / 2);
    velocityVariance_ += gained;
}

void Motion::correct(Vec2 measured, double doubt) {
    const Vec2 error = measured - place_;
    const double weight = 1 / (variance() + doubt);
    const double kept = (jitter_ + doubt) * weight;
    place_ = measured - error * kept;
    velocity_ = velocity_ + error * (covariance_ * weight);
    velocityVariance_ = std::max(velocityVariance_ - squared(covariance_) * weight, 0.0);
    covariance_ *= kept;
    placeVariance_ *= kept;
}

// With the right levels, errors have unit size and are independent. Errors that repeat mean that the
// filter lags a nimble subject; errors that alternate mean that it chases jitter.
void Motion::learn(Vec2 measured, double doubt) {
    const Vec2 error = measured - place_;
    const double scale = std::max(variance() + doubt, dot(error, error) / squared(largestSurprise));
    const Vec2 surprise = error * (1 / std::sqrt(scale));
    const double excess = dot(surprise, surprise) / 2 - 1;
    const double repetition = dot(surprise, lastSurprise_) / 2;
    lastSurprise_ = surprise;
    agility_ = std::clamp(agility_ * (1 + noiseLearning * (excess + repetition)), leastAgility_, mostNoise);
    jitter_ = std::clamp(jitter_ * (1 + noiseLearning * (excess - repetition)), leastJitter, mostNoise);
}

}  // namespace blobscope
