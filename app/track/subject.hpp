#pragma once

#include "track/appearance.hpp"
#include "track/merge_fit.hpp"
#include "track/motion.hpp"
#include "track/observation.hpp"
#include "track/posture.hpp"

namespace blobscope {

// All that is remembered of one tracked thing. In each frame it is predicted, and then seen, merged or
// missed.
class Subject {
public:
    Subject(const Blob& blob, Vec2 velocity, const TrackStep& step);

    void predict(const TrackStep& step);
    // `broken`: the blob is put together from large pieces.
    void see(const Blob& blob, bool broken, const TrackStep& step);
    // Another subject has come out of it, so what is left is its true look.
    void shed() { appearance_ = Appearance(Look(shown_)); }
    // It shares `host` with others. `accounted`: the host shows signs of it.
    void merge(const Blob& host, const Member& fit, bool accounted, const TrackStep& step);
    void miss(const TrackStep& step);
    // It turns out to be what was followed as `candidate`.
    void resumeAs(Subject candidate);

    // How far from place() its blob may be: at all, and if it did not dart.
    double gate(const TrackStep& step) const;
    double nearGate(const TrackStep& step) const;
    // That the subject shows as this blob, per square pixel.
    double likelihood(const Blob& blob, const TrackStep& step) const;
    // The same whatever the blob looks like.
    double placeLikelihood(const Blob& blob, const TrackStep& step) const;
    // That it is this far from place(): 1 for no distance, falling towards 0.
    double closeness(double distance, const TrackStep& step) const;
    bool hasEnded(const TrackStep& step) const;

    // Its row for this frame. Moves the heading and the smoothing on.
    Track report(const TrackStep& step);

    Vec2 place() const { return motion_.place(); }
    Vec2 velocity() const { return motion_.velocity(); }
    double variance() const { return motion_.variance(); }
    Vec2 direction() const { return direction_; }
    Spread spread() const { return spreadOf(appearance_.usual().axes(), direction_); }
    const Appearance& appearance() const { return appearance_; }

    const Blob& shown() const { return shown_; }
    TrackState state() const { return state_; }
    double secondsSeen() const { return secondsSeen_; }
    double secondsUnaccounted() const { return secondsUnaccounted_; }

    TrackId id = 0;
    double evidence = 0;  // log odds against a chain of chance blobs; counted until that is settled

private:
    double shapeDoubt(const Look& look) const;
    double dartVariance(const TrackStep& step) const;
    double density(double squaredDistance, double doubt, const TrackStep& step) const;
    void showAt(Vec2 center, Size picture);
    double nextHeading(const Ellipse& ellipse, double seconds);
    Vec2 nextSmoothed(const TrackStep& step);

    Motion motion_;
    Appearance appearance_;
    Blob shown_;
    Vec2 direction_;  // of the major axis, either way along it
    Posture posture_;
    Vec2 forwards_;
    double progress_ = 0;  // recent travel along forwards_, in pixels
    Vec2 smoothed_;
    Time born_;
    double secondsSeen_ = 0;
    double secondsUnaccounted_ = 0;

    TrackState state_ = TrackState::seen;
    bool leaving_ = false;
};

}  // namespace blobscope
