#pragma once

#include "track/appearance.hpp"
#include "track/merge_fit.hpp"
#include "track/motion.hpp"
#include "track/posture.hpp"
#include "track/sighting.hpp"
#include "track/step_density.hpp"
#include "track/track_step.hpp"

namespace blobscope {

// The signs that a subject is one whole, and neither a piece nor a clump.
struct Standing {
    // So long clear of all others that it is a whole for good.
    bool isProven() const { return framesClear > provingFrames; }

    static constexpr double provingFrames = 90;

    double framesClear = 0;   // of all others, less those in which it seemed a piece
    double framesBeside = 0;  // another, at a steady gap
    Vec2 besideFrom;          // its place
    double firstGap = 0;      // and the gap between them when that began
    int framesUnwatched = 0;  // to come, in which it is taken to stay clear
    int framesAsClump = 0;
};

// All that is remembered of one tracked thing. In each frame it is predicted, and then seen, merged or
// missed.
class Subject {
public:
    Subject(const Blob& blob, std::uint32_t index, const TrackStep& step);

    void predict(const TrackStep& step);
    // `broken`: the shape is put together from large pieces. Returns the chance that it has darted.
    double see(const Blob& shape, std::uint32_t blob, bool broken, const TrackStep& step);
    // It turns out to be more or less than was thought, and this is its true shape.
    void reshape(const Blob& shape);
    // It turns out to be this candidate.
    void resumeAs(Subject candidate);
    // It shares a blob with others. `evident`: the blob shows signs of it.
    void merge(std::uint32_t blob, const Member& fit, bool evident, const TrackStep& step);
    void miss(const TrackStep& step);

    // How far from place() its blob may be: at all, and if it did not dart.
    double gate(const TrackStep& step) const;
    double nearGate(const TrackStep& step) const;
    // That the subject shows as this blob, per square pixel.
    double likelihood(const Blob& blob, const TrackStep& step) const;
    // The same whatever the blob looks like.
    double placeLikelihood(const Blob& blob, const TrackStep& step) const;
    // That it is this far from place(): 1 for no distance, falling towards 0.
    double closeness(double distance, const TrackStep& step) const;
    // That it does not show in this frame, against that it does.
    double absenceOdds(const TrackStep& step) const;
    // A `counted` subject is one of a known number, so it is still there when others cover it.
    bool hasEnded(bool counted, const TrackStep& step) const;

    Vec2 place() const { return motion_.place(); }
    Vec2 lastPlace() const { return lastPlace_; }
    Vec2 velocity() const { return motion_.velocity(); }
    double variance() const { return motion_.variance(); }
    Vec2 direction() const { return directionOf(lie_); }
    Spread spread() const { return spreadOf(appearance_.usual().axes(), direction()); }
    const Appearance& appearance() const { return appearance_; }
    Member asMember() const { return {place(), direction(), appearance_.solidAxes()}; }

    const Sighting& sighting() const { return sighting_; }
    const Blob& shown() const { return sighting_.shape; }
    TrackState state() const { return sighting_.state; }
    Footing footing() const;
    double framesSeen() const { return sighting_.career.frames(); }
    double framesAbsent() const { return framesAbsent_; }
    bool isLeaving() const { return leaving_; }

    void name(Serial serial) { sighting_.serial = serial; }

    double evidence = 0;  // log odds against a chain of chance blobs; counted until that is settled
    Standing standing;

private:
    double shapeDoubt(const Look& look) const;
    double dartLength(const TrackStep& step) const;
    StepDensity density(double squaredDistance, double doubt, const TrackStep& step) const;
    void showAt(Vec2 center, Size picture);

    Motion motion_;
    Vec2 lastPlace_;
    Appearance appearance_;
    Sighting sighting_;
    Spread lie_;  // any with the direction of its major axis, which is seldom needed
    Posture posture_;
    double framesAbsent_ = 0;  // hidden, or in a blob that shows no sign of it
    float framesCovered_ = 0;  // wholly, since it was last seen
    bool leaving_ = false;
};

}  // namespace blobscope
