#pragma once

#include "track/continuity.hpp"

namespace blobscope {

// A path on both sides of a frame. A side without a verge has nothing to go by.
struct Halves {
    const Path* path;
    std::optional<Verge> before;
    std::optional<Verge> after;
};

Halves halvesOf(const Path& path, std::int64_t frame, const HeldFrames& frames);

// The path that one's past and another's future would make.
struct SplicedPath {
    // Null where neither has a row.
    const Sighting* rowAt(std::int64_t frame) const;
    // The same, and null where the subject is hidden.
    const Sighting* placeAt(std::int64_t frame) const;

    const Halves& past;
    const Halves& future;
    std::int64_t splice;  // the first frame of the future
};

// What no join of two paths may exceed, in frames and pixels.
struct JoinLimits {
    double hiddenFrames = 0;
    double reach = 0;  // from where the subject was, or was heading
    double step = 0;   // a frame
};

// How likely paths are among a source's subjects. One thread at a time.
class PathOdds {
public:
    void learn(std::span<const Path> paths, const HeldFrames& frames, double lostDartChance,
               const JoinLimits& limits);

    // The log odds of what happens around the splice: a birth, a death, or going on.
    double of(const SplicedPath& path, const HeldFrames& frames) const;

private:
    double ofBirth(const SplicedPath& path, const HeldFrames& frames) const;
    double ofDeath(const SplicedPath& path, const HeldFrames& frames) const;
    double ofGoingOn(const SplicedPath& path, const Verge& before, const Verge& after, Size picture) const;

    Continuity continuity_;
    JoinLimits limits_;
    // Logarithms, per frame and square pixel,
    double birth_ = 0;  // inside the picture
    double entry_ = 0;  // over its edge
    // and per frame of a subject.
    double death_ = 0;
    double vanishing_ = 0;
};

}  // namespace blobscope
