#pragma once

#include <optional>
#include <span>

#include "track/path.hpp"
#include "track/running.hpp"

namespace blobscope {

// A subject on one side of a gap, from its nearest snapshots.
struct Verge {
    static constexpr std::size_t traitCount = Snapshot::lookTraits + 4;

    double clock = 0;
    Vec2 place;
    std::optional<Vec2> velocity;
    double size = 0;
    double snapshots = 0;
    std::array<float, traitCount> traits{};  // its usual look, and its last pose
};

// Of the path before this frame, and from this frame on. Nothing if it was not seen there.
std::optional<Verge> vergeBefore(const Path& path, std::int64_t frame, const HeldFrames& frames);
std::optional<Verge> vergeFrom(const Path& path, std::int64_t frame, const HeldFrames& frames);

// How much a source's subjects change over a gap, and how much they differ. One thread at a time.
class Continuity {
public:
    void learn(std::span<const Path> paths, const HeldFrames& frames, double lostDartChance);

    // The log of the density, per square pixel, that a subject gets from one place to the other.
    double travel(const Verge& before, const Verge& after) const;
    // The log odds, against staying put, that a place fitted into a blob is this far from the next.
    double jump(double distance, double gap, double size) const;
    // The log odds that they are one subject and not two, by look, pose and velocity.
    double likeness(const Verge& before, const Verge& after) const;

private:
    static constexpr std::array<double, 4> gaps{1, 4, 16, 64};
    static constexpr std::size_t kept = 192;

    // Variances over one length of gap.
    struct Change {
        double coasting = 0;  // the share of the way that the velocities foretell
        double place = 0;
        double dartChance = 0;
        double dartLength = 0;
        double velocity = 0;
        std::array<double, Verge::traitCount> traits{};
    };
    struct Pair {
        Verge before;
        Verge after;
    };

    static Change changeOf(std::span<const Pair> pairs);
    void learnVariety();
    Change changeOver(double gap) const;

    std::array<std::vector<Pair>, gaps.size()> pairs_;
    std::array<Change, gaps.size()> changes_;
    Change variety_;  // between different subjects
    double lostDartChance_ = 0;
    double rivals_ = 0;  // as in Darts
    std::uint32_t draws_ = 0;
};

}  // namespace blobscope
