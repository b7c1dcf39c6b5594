#include "track/track_step.hpp"

namespace blobscope {
namespace {

constexpr double leastMissChance = 0.005;
constexpr double leastReturnChance = 0.05;
constexpr double mostChance = 0.9;
constexpr double leastNewcomers = 0.02;  // a frame
constexpr double dartStrides = 4;
constexpr double dartReachOfRivals = 1.4;  // lengths of a dart, within which no other subject should be
// How long things take, in the times that the priors hold.
constexpr double confirmSpeckLives = 2;
constexpr double hiddenPassings = 3;
constexpr double hiddenAbsences = 3;
constexpr double coveredPassings = 8;
// Frames.
constexpr double mostConfirmFrames = 12;
constexpr double mostUnlearnedAbsence = 30;
constexpr double oneMissedFrame = 1.5;  // which even a time-lapse is allowed

}  // namespace

TrackStep::TrackStep(const Observation& observation, const RunIndex& runIndex, const TrackSettings& settings,
                     const Priors& learned, double elapsedFrames, double framePeriod)
    : Observation(observation),
      rows(runIndex),
      priors(learned),
      joinsFragments(settings.joinFragments),
      frames(elapsedFrames),
      passingFrames(priors.passingFrames()),
      persistence(priors.persistence()),
      rivals(squared(dartReachOfRivals) * std::max(blobs.size() - 1.0, 0.0) / size.area()),
      missChance(std::clamp(*priors.missChance, leastMissChance, mostChance)),
      returnChance(std::clamp(*priors.returnChance, leastReturnChance, mostChance)),
      newcomerDensity((leastNewcomers + *priors.unforeseen) / size.area()) {
    const double diagonal = std::hypot(size.width, size.height);
    stride = settings.speed ? *settings.speed / 100 * diagonal * framePeriod / 2 : priors.steps.step();
    reach = settings.reach ? *settings.reach / 100 * diagonal : diagonal;
    // Beyond the usual spacing, another subject's blob is as near as its own.
    const double spacing = std::sqrt(size.area() / (blobs.size() + 1.0));
    dartReach = settings.reach ? reach : std::max(settings.speed ? 0 : spacing, dartStrides * stride);

    const auto inFrames = [&](std::optional<double> seconds, double least, double learnedFrames) {
        if (!seconds) return learnedFrames;
        return *seconds > 0 && framePeriod > 0 ? std::max(*seconds / framePeriod, least) : 0;
    };
    confirmFrames =
        inFrames(settings.confirmTime, 0, std::min(confirmSpeckLives * *priors.speckLife, mostConfirmFrames));
    hiddenFrames = inFrames(settings.hiddenTime, oneMissedFrame,
                            std::max(std::min(hiddenPassings * passingFrames, mostUnlearnedAbsence),
                                     hiddenAbsences * *priors.absence));
    // Where subjects often vanish, one that is covered for long has most likely gone too.
    coveredFrames = inFrames(settings.coveredTime, oneMissedFrame,
                             std::min(coveredPassings * passingFrames, 1 / missChance));
}

TrackSettings TrackStep::inForce(TrackSettings settings, double framePeriod) const {
    if (framePeriod <= 0) return settings;
    const double percent = std::hypot(size.width, size.height) / 100;
    settings.speed = settings.speed.value_or(2 * stride / framePeriod / percent);
    settings.reach = settings.reach.value_or(std::min(dartReach, reach) / percent);
    settings.confirmTime = settings.confirmTime.value_or(confirmFrames * framePeriod);
    settings.hiddenTime = settings.hiddenTime.value_or(hiddenFrames * framePeriod);
    settings.coveredTime = settings.coveredTime.value_or(coveredFrames * framePeriod);
    return settings;
}

}  // namespace blobscope
