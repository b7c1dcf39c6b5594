#include "track/subject.hpp"

#include <numbers>

namespace blobscope {
namespace {

// A subject now and then does what its motion cannot foresee; more often when it is not seen by itself.
constexpr double dartChance = 0.03;
constexpr double unseenDartChance = 0.3;
constexpr double strangeLookChance = 1e-3;  // a hand opens, a walker is half hidden
constexpr double refutingEvidence = -7;
constexpr double partialShare = 0.6;      // of its area; a subject that shows less is partly hidden
constexpr double leastFitError = 0.05;    // of its size, inside a merged blob
constexpr double coastingSeconds = 2;     // in which an unseen subject's velocity fades
constexpr double trustPerSecondSeen = 2;  // a track outlasts an absence this many times its time in view

// Student's t in the plane, with four degrees of freedom.
double heavyTailed(double squaredDistance, double variance) {
    const double widened = variance + squaredDistance / 4;
    return squared(variance) / (2 * std::numbers::pi * widened * widened * widened);
}

bool headsOutOver(const Box& box, Vec2 velocity, Size picture) {
    return (box.left <= 0 && velocity.x < 0) || (box.left + box.width >= picture.width && velocity.x > 0) ||
           (box.top <= 0 && velocity.y < 0) || (box.top + box.height >= picture.height && velocity.y > 0);
}

Vec2 clampedTo(Vec2 place, const Box& box) {
    return {std::clamp<double>(place.x, box.left, box.left + box.width - 1),
            std::clamp<double>(place.y, box.top, box.top + box.height - 1)};
}

}  // namespace

Subject::Subject(const Blob& blob, Vec2 velocity, const TrackStep& step)
    : motion_(blob.center, velocity, std::sqrt(blob.area), step.speed),
      appearance_(Look(blob)),
      shown_(blob),
      direction_(directionOf(blob.spread)),
      posture_(blob),
      forwards_(direction_),
      smoothed_(blob.center),
      born_(step.time) {}

void Subject::predict(const TrackStep& step) {
    motion_.predict(step.seconds);
    posture_.age();
}

// A blob that gains or loses a part at one end has its centre moved by half of that.
double Subject::shapeDoubt(const Look& look) const {
    const Axes usual = appearance_.usual().axes();
    return (squared(look.axes().major - usual.major) + squared(look.axes().minor - usual.minor)) / 8;
}

double Subject::dartVariance(const TrackStep& step) const {
    return squared(step.speed * step.seconds / 2) + appearance_.area() * 0.25;
}

double Subject::density(double squaredDistance, double doubt, const TrackStep& step) const {
    const double chance = state_ == TrackState::seen ? dartChance : unseenDartChance;
    const double expected = std::min(variance(), squared(step.reach / 2)) + doubt;
    return (1 - chance) * heavyTailed(squaredDistance, expected) +
           chance * heavyTailed(squaredDistance, expected + dartVariance(step));
}

double Subject::gate(const TrackStep& step) const {
    return std::min(4 * std::sqrt(variance() + dartVariance(step)), step.reach);
}

double Subject::nearGate(const TrackStep& step) const {
    return std::min(3 * std::sqrt(variance()) + appearance_.usual().size(), step.reach);
}

double Subject::likelihood(const Blob& blob, const TrackStep& step) const {
    const Look look(blob);
    const Vec2 offset = blob.center - place();
    const double sizes = look.size() / appearance_.usual().size();
    const double anyLook = strangeLookChance * squared(std::min(sizes, 1 / sizes));
    return density(dot(offset, offset), shapeDoubt(look), step) *
           (appearance_.likeness(look) * posture_.likeness(blob) + anyLook);
}

double Subject::placeLikelihood(const Blob& blob, const TrackStep& step) const {
    const Vec2 offset = blob.center - place();
    return density(dot(offset, offset), shapeDoubt(Look(blob)), step);
}

double Subject::closeness(double distance, const TrackStep& step) const {
    const double doubt = squared(appearance_.usual().size() / 5);
    return density(squared(distance), doubt, step) / density(0, doubt, step);
}

void Subject::see(const Blob& blob, bool broken, const TrackStep& step) {
    const Look look(blob);
    const double doubt = shapeDoubt(look);
    if (state_ == TrackState::seen) motion_.learn(blob.center, doubt);
    motion_.correct(blob.center, doubt);
    // Pieces are held against the shape that they had as one.
    const bool partial = blob.area < partialShare * appearance_.area();
    if (!broken) appearance_.learn(look, partial ? 0.25 : 1, step.seconds);
    posture_.learn(blob);
    secondsSeen_ += step.seconds;
    secondsUnaccounted_ = 0;
    shown_ = blob;
    if (!partial) direction_ = directionOf(blob.spread);
    leaving_ = headsOutOver(blob.box, motion_.velocity(), step.size);
    state_ = TrackState::seen;
}

void Subject::merge(const Blob& host, const Member& fit, bool accounted, const TrackStep& step) {
    // A fit that is trusted too far drags the subject along with its neighbour.
    const double error = (leastFitError + fit.misfit) / std::max(fit.exposure, 0.02);
    motion_.correct(fit.center, appearance_.area() * squared(error));
    motion_.moveTo(clampedTo(place(), host.box));
    direction_ = fit.direction;

    secondsUnaccounted_ =
        accounted ? std::max(secondsUnaccounted_ - step.seconds, 0.0) : secondsUnaccounted_ + step.seconds;
    state_ = TrackState::merged;
    showAt(place() + (fit.center - place()) * fit.exposure, step.size);
    leaving_ = headsOutOver(shown_.box, motion_.velocity(), step.size);
}

void Subject::miss(const TrackStep& step) {
    const Vec2 inside = clampedTo(place(), {0, 0, step.size.width, step.size.height});
    leaving_ = leaving_ || inside != place();
    motion_.moveTo(inside);
    motion_.slow(coastingSeconds / (coastingSeconds + step.seconds));
    secondsUnaccounted_ = (state_ == TrackState::predicted ? secondsUnaccounted_ : 0) + step.seconds;
    state_ = TrackState::predicted;
    showAt(place(), step.size);
}

void Subject::resumeAs(Subject candidate) {
    candidate.id = id;
    candidate.born_ = born_;
    *this = candidate;
}

void Subject::showAt(Vec2 center, Size picture) {
    const Spread shape = spread();
    const Vec2 half{std::max(2 * std::sqrt(shape.xx) - 0.5, 0.0),
                    std::max(2 * std::sqrt(shape.yy) - 0.5, 0.0)};
    const Box whole{0, 0, picture.width, picture.height};
    const Vec2 first = clampedTo(center - half, whole);
    const Vec2 last = clampedTo(center + half, whole);
    const auto pixel = [](double value) { return static_cast<int>(std::lround(value)); };
    shown_ = {.center = center,
              .box = {pixel(first.x), pixel(first.y), pixel(last.x) - pixel(first.x) + 1,
                      pixel(last.y) - pixel(first.y) + 1},
              .spread = shape,
              .area = static_cast<std::uint32_t>(pixel(appearance_.area())),
              .meanLuma = static_cast<float>(appearance_.usual().luma())};
}

bool Subject::hasEnded(const TrackStep& step) const {
    const bool hidden = state_ == TrackState::predicted;
    double allowed = hidden ? step.settings.hiddenTime : step.settings.coveredTime;
    if (allowed > 0) allowed = std::max(allowed, 1.5 * step.seconds);  // a time lapse may miss one frame too
    return evidence < refutingEvidence || (hidden && leaving_) ||
           secondsUnaccounted_ > std::min(allowed, trustPerSecondSeen * secondsSeen_);
}

// The end of the major axis that is nearer to the last heading. Only travel shows which end is the front,
// so the choice is revised when the subject has gone further backwards than it lately went forwards.
double Subject::nextHeading(const Ellipse& ellipse, double seconds) {
    const Vec2 velocity = motion_.velocity();
    if (ellipse.major < 1.15 * ellipse.minor) {  // round: its axis is noise, so it swings towards its travel
        const Vec2 swung = forwards_ + velocity * (4 * seconds / ellipse.major);
        if (swung != Vec2{}) forwards_ = swung * (1 / std::sqrt(dot(swung, swung)));
        return std::atan2(forwards_.y + 0.0, forwards_.x);
    }
    forwards_ = dot(direction_, forwards_) < 0 ? direction_ * -1 : direction_;
    progress_ = std::min(progress_ + dot(velocity, forwards_) * seconds, 3 * ellipse.major);
    if (progress_ < -ellipse.major / 4) {
        forwards_ = forwards_ * -1;
        progress_ = -progress_;
    }
    return std::atan2(forwards_.y + 0.0, forwards_.x);
}

// The 1-euro filter: a low pass whose cut-off rises with speed, here so that the lag stays within a
// small part of the subject's size.
Vec2 Subject::nextSmoothed(const TrackStep& step) {
    if (step.settings.smoothing == 0) return smoothed_ = shown_.center;
    const double speed = std::sqrt(dot(motion_.velocity(), motion_.velocity()));
    const double cutoff = 1 / step.settings.smoothing + speed / (0.2 * appearance_.usual().size());
    const double weight = cutoff * step.seconds / (1 + cutoff * step.seconds);
    return smoothed_ = smoothed_ + (shown_.center - smoothed_) * weight;
}

Track Subject::report(const TrackStep& step) {
    const Ellipse ellipse = toEllipse(shown_.spread);
    return {.id = id,
            .center = nextSmoothed(step),
            .box = shown_.box,
            .ellipse = ellipse,
            .area = shown_.area,
            .meanLuma = shown_.meanLuma,
            .velocity = motion_.velocity(),
            .heading = nextHeading(ellipse, step.seconds),
            .age = step.time - born_,
            .state = state_};
}

}  // namespace blobscope
