#include "track/priors.hpp"

namespace blobscope {
namespace {

constexpr std::size_t probesAFrame = 8;
constexpr std::size_t probesAtFirst = 64;
constexpr double probeFrames = 2;    // so that a subject that blinks is found again
constexpr double briskShare = 0.75;  // of steps are shorter than a brisk one
constexpr double leastStep = 0.1;
constexpr double framesBetweenUpdates = 4;
constexpr double leastPassingFrames = 2;
constexpr double mostPassingFrames = 30;
constexpr double longestSpeckLife = 8;  // frames
// Measured shares of kept velocity. Noise keeps them off 0 and 1.
constexpr double keptIfBrownian = 0.25;
constexpr double keptIfGliding = 0.8;

}  // namespace

void StepMeter::measure(std::span<const Blob> blobs, BlobGrid& grid, Vec2 flow, double frames) {
    for (Probe& probe : probes_) probe.age += frames;
    if (blobs.empty()) return;
    Recent<probesAtFirst> firstSteps;
    std::erase_if(probes_, [&](Probe& probe) {
        if (probe.age == 0 || probe.age > mostPassingFrames) return true;
        const double distance = grid.distanceToNearest(probe.place + flow * probe.age);
        if (probe.ageAtDistance == 0 || distance < probe.distance / 2) {
            probe.distance = distance;
            probe.ageAtDistance = probe.age;
        }
        const bool done = probe.age >= probeFrames;
        firstSteps.add(probe.distance / probe.ageAtDistance);
        if (done) steps_.add(probe.distance / probe.ageAtDistance);
        return done;
    });
    framesSinceUpdate_ += frames;
    if (steps_.size() == 0) {
        if (firstSteps.size() > 0) step_ = std::max(firstSteps.quantile(0.5), leastStep);
    } else if (steps_.size() < probesAtFirst || framesSinceUpdate_ >= framesBetweenUpdates) {
        step_ = std::max(steps_.quantile(briskShare), leastStep);
        framesSinceUpdate_ = 0;
    }
    const std::size_t count = std::min(step_ == 0 ? probesAtFirst : probesAFrame, blobs.size());
    for (std::size_t i = 0; i < count; ++i) probes_.push_back({blobs[i * blobs.size() / count].center});
}

double Priors::passingFrames() const {
    const double pace = std::max(steps.step() + lengthOf(flow), leastStep);
    return std::clamp(shape.length() / pace, leastPassingFrames, mostPassingFrames);
}

void Priors::learnPersistence(Vec2 velocity, Vec2 step, double area) {
    velocity = velocity - flow;
    step = step - flow;
    const double weight = 1 / (area + dot(velocity, velocity) + dot(step, step));
    motion.add(weight * dot(velocity, velocity));
    keptMotion.add(weight * dot(velocity, step));
}

double Priors::persistence() const {
    if (*motion <= 0) return 0;
    return std::clamp((*keptMotion / *motion - keptIfBrownian) / (keptIfGliding - keptIfBrownian), 0.0, 1.0);
}

void Priors::learnFromEnded(double framesSeen) {
    if (framesSeen < longestSpeckLife) speckLife.add(framesSeen);
}

}  // namespace blobscope
