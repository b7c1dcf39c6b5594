#include "track/motion.hpp"

#include <algorithm>

#include "track/shape.hpp"

namespace blobscope {
namespace {

constexpr double leastJitter = 0.02;     // square pixels: what the pixel grid alone causes
constexpr double mostNoise = 1e12;       // keeps the levels finite whatever comes
constexpr double noiseLearning = 0.1;    // per measurement
constexpr double largestSurprise = 2.5;  // standard deviations; one jump must not undo what was learned
// In the subject's sizes.
constexpr double firstJitter = 0.03;
constexpr double mostJitter = 0.1;
constexpr double firstStep = 0.2;
constexpr double leastAcceleration = 0.025;
// Shares of the squared velocity that are gained as variance in a frame.
constexpr double glidingChange = 0.07;
constexpr double brownianChange = 0.37;
constexpr double dartKept = 0.5;  // the share of a dart that goes on as velocity

}  // namespace

Motion::Motion(Vec2 place, double size)
    : place_(place),
      size_(size),
      jitter_(leastJitter + squared(firstJitter * size)),
      placeVariance_(jitter_) {}

void Motion::assume(Vec2 flow, double stride, double persistence) {
    velocity_ = flow;
    velocityVariance_ = squared(stride) + squared(firstStep * size_);
    accelerationVariance_ = std::lerp(brownianChange, glidingChange, persistence) * velocityVariance_;
}

void Motion::predict(double frames, Vec2 flow, double persistence) {
    // Whatever moves can turn, however straight its path has been.
    const double squaredSpeed = dot(velocity_, velocity_);
    const double turning = glidingChange * std::min(std::sqrt(squaredSpeed) / size_, 1.0) * squaredSpeed;
    const double gained = (accelerationVariance_ + turning) * frames;
    velocity_ = flow + (velocity_ - flow) * persistence;
    covariance_ *= persistence;
    velocityVariance_ *= squared(persistence);
    // Without persistence the whole step is noise; with it, the change builds up along the way.
    const double lead = frames * (1 - persistence / 2);
    place_ = place_ + velocity_ * frames;
    placeVariance_ += frames * (2 * covariance_ + frames * velocityVariance_) +
                      gained * (squared(lead) + persistence * squared(frames) / 12);
    covariance_ += frames * velocityVariance_ + gained * lead;
    velocityVariance_ += gained;
}

void Motion::dart(double variance) {
    placeVariance_ += variance;
    covariance_ += variance * dartKept;
    velocityVariance_ += variance * dartKept;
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
// filter lags a subject that turns; errors that alternate mean that it chases jitter.
void Motion::learn(Vec2 measured, double doubt) {
    const Vec2 error = measured - place_;
    const double scale = std::max(variance() + doubt, dot(error, error) / squared(largestSurprise));
    const Vec2 surprise = error * (1 / std::sqrt(scale));
    const double excess = dot(surprise, surprise) / 2 - 1;
    const double repetition = dot(surprise, lastSurprise_) / 2;
    lastSurprise_ = surprise;
    accelerationVariance_ = std::clamp(accelerationVariance_ * (1 + noiseLearning * (excess + repetition)),
                                       squared(leastAcceleration * size_), mostNoise);
    jitter_ = std::clamp(jitter_ * (1 + noiseLearning * (excess - repetition)), leastJitter,
                         leastJitter + squared(mostJitter * size_));
}

}  // namespace blobscope
