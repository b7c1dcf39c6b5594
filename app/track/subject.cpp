#include "track/subject.hpp"

namespace blobscope {
namespace {

constexpr double strangeLookChance = 5e-4;  // a hand opens, a walker is half hidden
constexpr double turnedChance = 0.1;        // that one that darts faces another way
constexpr double coveredExposure = 0.15;
constexpr double framesToLoseSide = 8;
constexpr double mergedRivalry = 3;  // a merged subject may have gone unnoticed, so its darts need more room
constexpr double mostAbsenceOdds = 3;
constexpr double refutingEvidence = -7;
constexpr double partialShare = 0.6;       // of its area; a subject that shows less is partly hidden
constexpr double partialWeight = 0.2;      // of such a view, for its usual look
constexpr double trustPerFrameSeen = 2;    // a track outlasts an absence this many times its time in view
constexpr double dartSizes = 0.6;          // that a dart goes beyond a stride
constexpr double foreseenVariances = 2.5;  // an error beyond this is the subject's own doing
// In the time that a subject takes to pass.
constexpr double lookMemory = 0.5;
constexpr double coastingTime = 10;
// The error of a fitted place, in the subject's sizes.
constexpr double leastFitError = 0.06;
constexpr double errorPerMisfit = 0.4;
constexpr double shownFitShare = 0.3;  // more would make a trail jitter

}  // namespace

Subject::Subject(const Blob& blob, std::uint32_t index, const TrackStep& step)
    : motion_(blob.center, std::sqrt(blob.area)),
      appearance_(Look(blob)),
      sighting_{.shape = blob, .born = step.time, .blob = index},
      lie_(blob.spread),
      posture_(blob) {
    sighting_.career.add(blob);
}

Footing Subject::footing() const {
    if (state() != TrackState::seen) return Footing::lost;
    return framesSeen() < 2 ? Footing::newborn : Footing::followed;
}

void Subject::predict(const TrackStep& step) {
    if (footing() == Footing::newborn) motion_.assume(step.priors.flow, step.stride, step.persistence);
    lastPlace_ = place();
    motion_.predict(step.frames, step.priors.flow, step.persistence);
    posture_.age();
}

// A blob that gains or loses a part at one end has its centre moved by half of that.
double Subject::shapeDoubt(const Look& look) const {
    const Axes usual = appearance_.usual().axes();
    return (squared(look.axes().major - usual.major) + squared(look.axes().minor - usual.minor)) / 6;
}

double Subject::dartLength(const TrackStep& step) const {
    return step.stride * step.frames + dartSizes * appearance_.usual().size();
}

StepDensity Subject::density(double squaredDistance, double doubt, const TrackStep& step) const {
    const double expected = std::min(variance(), squared(step.reach / 2)) + doubt;
    return stepDensity(squaredDistance, expected,
                       {dartLength(step), step.priors.dartChance(footing()),
                        step.rivals * (state() == TrackState::merged ? mergedRivalry : 1)});
}

double Subject::gate(const TrackStep& step) const {
    const double foreseen = 4 * std::sqrt(variance() + squared(dartLength(step)));
    return std::min(std::max(foreseen, step.dartReach), step.reach);
}

double Subject::nearGate(const TrackStep& step) const {
    return std::min(3 * std::sqrt(variance()) + appearance_.usual().size(), step.reach);
}

double Subject::likelihood(const Blob& blob, const TrackStep& step) const {
    const Look look(blob);
    const Vec2 offset = blob.center - place();
    const double sizes = look.size() / appearance_.usual().size();
    const double sizeRatio = squared(std::min(sizes, 1 / sizes));
    const double anyLook = strangeLookChance * sizeRatio;
    // Where darts are common, they blur and bend subjects too.
    const double dartedLook = std::max(anyLook, step.priors.dartChance(Footing::followed) * sizeRatio);
    // After a long stay under another, the fit may have let either leave on either side.
    const double sideDoubt = framesCovered_ > framesToLoseSide ? appearance_.area() / 4 : 0;
    const auto [foreseen, darted] = density(dot(offset, offset), shapeDoubt(look) + sideDoubt, step);
    const double likeness = appearance_.likeness(look);
    const double facing = posture_.likeness(blob);
    return foreseen * (likeness * facing + anyLook) +
           darted * (likeness * std::max(facing, turnedChance) + dartedLook);
}

double Subject::placeLikelihood(const Blob& blob, const TrackStep& step) const {
    const Vec2 offset = blob.center - place();
    return density(dot(offset, offset), shapeDoubt(Look(blob)), step).total();
}

double Subject::closeness(double distance, const TrackStep& step) const {
    const double doubt = squared(appearance_.usual().size() / 5);
    return density(squared(distance), doubt, step).total() / density(0, doubt, step).total();
}

double Subject::absenceOdds(const TrackStep& step) const {
    const double chance = state() == TrackState::predicted ? 1 - step.returnChance : step.missChance;
    return std::min(chance / (1 - chance), mostAbsenceOdds);
}

double Subject::see(const Blob& shape, std::uint32_t blob, bool broken, const TrackStep& step) {
    const Look look(shape);
    const double doubt = shapeDoubt(look);
    const Vec2 error = shape.center - place();
    const double squaredError = dot(error, error);
    double dartChance = 0;
    if (squaredError > 4 * (variance() + doubt)) {
        const auto [foreseen, darted] = density(squaredError, doubt, step);
        dartChance = darted / (foreseen + darted);
    }
    if (state() == TrackState::seen) motion_.learn(shape.center, doubt);
    motion_.dart(
        std::max(dartChance * squaredError / 2, squaredError / 2 - foreseenVariances * (variance() + doubt)));
    motion_.correct(shape.center, doubt);
    // Pieces are held against the shape that they had as one.
    const bool partial = shape.area < partialShare * appearance_.area();
    if (!broken) appearance_.learn(look, partial ? partialWeight : 1, 2 + lookMemory * step.passingFrames);
    posture_.learn(shape);
    framesAbsent_ = 0;
    framesCovered_ = 0;
    if (!partial) lie_ = shape.spread;
    leaving_ = headsOutOver(shape.box, velocity(), step.size);

    sighting_.shape = shape;
    sighting_.velocity = velocity();
    sighting_.career.add(shape);
    sighting_.blob = blob;
    sighting_.state = TrackState::seen;
    sighting_.evident = true;
    return dartChance;
}

void Subject::reshape(const Blob& shape) {
    appearance_ = Appearance(Look(shape));
    posture_ = Posture(shape);
    lie_ = shape.spread;
    motion_.moveTo(shape.center);
    sighting_.shape = shape;
}

void Subject::resumeAs(Subject candidate) {
    candidate.sighting_.serial = sighting_.serial;
    candidate.sighting_.born = sighting_.born;
    candidate.sighting_.career = sighting_.career;
    candidate.standing = standing;
    *this = candidate;
}

void Subject::merge(std::uint32_t blob, const Member& fit, bool evident, const TrackStep& step) {
    // A fit that is trusted too far drags the subject along with its neighbour.
    const double error = (leastFitError + errorPerMisfit * fit.misfit) / std::max(fit.exposure, 0.02);
    motion_.correct(fit.center, appearance_.area() * squared(error));
    motion_.moveTo(clampedTo(place(), step.blobs[blob].box));
    lie_ = spreadOf({1, 0}, fit.direction);
    if (fit.exposure < coveredExposure) framesCovered_ += static_cast<float>(step.frames);

    framesAbsent_ = evident ? std::max(framesAbsent_ - step.frames, 0.0) : framesAbsent_ + step.frames;
    showAt(place() + (fit.center - place()) * (shownFitShare * fit.exposure), step.size);
    sighting_.blob = blob;
    sighting_.state = TrackState::merged;
    sighting_.misfit = static_cast<float>(fit.misfit);
    sighting_.evident = evident;
    leaving_ = headsOutOver(shown().box, velocity(), step.size);
}

void Subject::miss(const TrackStep& step) {
    const Vec2 inside = clampedTo(place(), {0, 0, step.size.width, step.size.height});
    leaving_ = leaving_ || inside != place();
    motion_.moveTo(inside);
    const double coasting = coastingTime * step.passingFrames;
    motion_.slow(coasting / (coasting + step.frames));
    framesAbsent_ = (state() == TrackState::predicted ? framesAbsent_ : 0) + step.frames;
    showAt(place(), step.size);
    sighting_.hide();
}

void Subject::showAt(Vec2 center, Size picture) {
    sighting_.shape = placedAt(center, spread(), appearance_.area(), appearance_.usual().luma(), picture);
    sighting_.velocity = velocity();
}

bool Subject::hasEnded(bool counted, const TrackStep& step) const {
    const bool hidden = state() == TrackState::predicted;
    if (counted && !hidden) return false;
    const double trusted = trustPerFrameSeen * framesSeen() * std::max(*step.priors.absence, 1.0);
    return evidence < refutingEvidence || (hidden && leaving_) ||
           framesAbsent_ > std::min(hidden ? step.hiddenFrames : step.coveredFrames, trusted);
}

}  // namespace blobscope
