#pragma once

#include <span>
#include <vector>

#include "track/run_index.hpp"
#include "track/shape.hpp"

namespace blobscope {

// One subject inside a merged blob.
struct Member {
    static constexpr double poorMisfit = 0.2;  // of bent and limbed shapes, whose fits go astray

    Vec2 center;
    Vec2 direction;
    Axes axes;

    double exposure = 0;  // the share of its pixels that no other member covers
    double misfit = 0;    // the share of its pixels that lie outside its ellipse
};

double meanMisfit(std::span<const Member> members);

// Moves and turns ellipses of known size until together they cover a blob. Each takes the blob's pixels
// under it and the uncovered ones nearest to it, and goes to their centre. Pixels may have several
// owners, so members can pass over each other, and one that is wholly covered stays where it was
// expected. One thread at a time.
class MergeFit {
public:
    // Larger crowds are left as they are: their outline says little about those inside.
    static constexpr std::size_t mostMembers = 24;

    void fit(std::span<Member> members, std::uint32_t blob, const Box& box, const RunIndex& rows);
    // Of the blob against its own ellipse.
    double misfitOfOne(std::uint32_t blob, const Blob& host, const RunIndex& rows);

private:
    struct Stretch {
        Interval interval;
        double y;
    };
    struct Share {
        void add(Interval interval, double y);

        Body body;
        Vec2 origin;
        double pieceLength;  // in which uncovered pixels are handed out
        double area = 0;
        double exposed = 0;
        double outside = 0;
        Vec2 sum;
        Spread squares;
    };
    struct Cover {
        Interval interval;
        Share* share;
    };

    void sampleRows(std::span<const Member> members, std::uint32_t blob, const Box& box,
                    const RunIndex& rows);
    void shareOut(const Stretch& stretch);
    void giveToNearest(Interval gap, double y);

    std::vector<Stretch> stretches_;
    std::vector<Share> shares_;
    std::vector<Cover> covers_;
};

}  // namespace blobscope
