#include "track/merge_fit.hpp"

#include <array>
#include <limits>

namespace blobscope {
namespace {

constexpr int mostFitRounds = 3;
constexpr double rowsPerMember = 10;
constexpr double settledShift = 0.01;  // of the minor axis
constexpr double farthestPull = 3;     // radii; pixels beyond belong to something that has no track

}  // namespace

void MergeFit::Share::add(Interval interval, double y) {
    const double length = interval.length();
    const Vec2 middle = Vec2{(interval.from + interval.to) / 2, y} - origin;
    area += length;
    sum = sum + middle * length;
    squares.xx += length * (squared(middle.x) + squared(length) * (1.0 / 12));
    squares.xy += length * middle.x * middle.y;
    squares.yy += length * squared(middle.y);
}

void MergeFit::sampleRows(std::span<const Member> members, std::uint32_t blob, const Box& box,
                          const RunIndex& rows) {
    double leastHeight = box.height;
    for (const Member& member : members)
        leastHeight = std::min(leastHeight, 4 * std::sqrt(spreadOf(member.axes, member.direction).yy));
    const double mostRows = 2 * rowsPerMember * members.size();
    const int stride = static_cast<int>(std::max({1.0, leastHeight / rowsPerMember, box.height / mostRows}));

    stretches_.clear();
    const Interval width{box.left - 0.5, box.left + box.width - 0.5};
    for (int y = box.top + (box.height - 1) % stride / 2; y < box.top + box.height; y += stride)
        for (const Run& run : rows.at(y, width))
            if (run.blob == blob) stretches_.push_back({intervalOf(run), static_cast<double>(y)});
}

void MergeFit::giveToNearest(Interval gap, double y) {
    while (gap.length() > 0) {
        Share* nearest = &shares_.front();
        double least = std::numeric_limits<double>::infinity();
        const Vec2 probe{std::min(gap.from + nearest->pieceLength / 2, (gap.from + gap.to) / 2), y};
        for (Share& share : shares_) {
            const double radius = share.body.squaredRadiusAt(probe);
            if (radius < least) {
                least = radius;
                nearest = &share;
            }
        }
        const Interval piece{gap.from, std::min(gap.from + nearest->pieceLength, gap.to)};
        if (least < squared(farthestPull)) {
            nearest->add(piece, y);
            nearest->outside += piece.length();
        }
        gap.from = piece.to;
    }
}

void MergeFit::shareOut(const Stretch& stretch) {
    covers_.clear();
    for (Share& share : shares_) {
        const Interval covered = share.body.row(stretch.y).within(stretch.interval);
        if (covered.length() == 0) continue;
        share.add(covered, stretch.y);
        covers_.push_back({covered, &share});
    }
    if (covers_.size() > 1)
        std::ranges::sort(covers_, {}, [](const Cover& cover) { return cover.interval.from; });

    // Sweeps to the right. `last` is the member that reaches furthest, alone from `aloneFrom` on.
    Cover last{{stretch.interval.from, stretch.interval.from}, nullptr};
    double aloneFrom = stretch.interval.from;
    for (const Cover& cover : covers_) {
        if (last.share)
            last.share->exposed += Interval{aloneFrom, cover.interval.from}.within(last.interval).length();
        giveToNearest({last.interval.to, cover.interval.from}, stretch.y);
        aloneFrom = std::max(aloneFrom, std::min(last.interval.to, cover.interval.to));
        if (cover.interval.to > last.interval.to) last = cover;
    }
    if (last.share)
        last.share->exposed += Interval{aloneFrom, last.interval.to}.within(last.interval).length();
    giveToNearest({last.interval.to, stretch.interval.to}, stretch.y);
}

void MergeFit::fit(std::span<Member> members, std::uint32_t blob, const Box& box, const RunIndex& rows) {
    if (members.size() > mostMembers) return;
    sampleRows(members, blob, box, rows);
    bool settled = false;
    for (int round = 0; round < mostFitRounds && !settled; ++round) {
        shares_.clear();
        for (const Member& member : members)
            shares_.push_back({.body = Body(member.center, spreadOf(member.axes, member.direction)),
                               .origin = member.center,
                               .pieceLength = std::max(member.axes.minor / 2, 1.0)});
        for (const Stretch& stretch : stretches_) shareOut(stretch);

        settled = true;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Share& share = shares_[i];
            if (share.area == 0) continue;
            Member& member = members[i];
            const Vec2 shift = share.sum * (1 / share.area);
            member.center = member.center + shift;

            member.direction = directionOf({share.squares.xx / share.area - shift.x * shift.x,
                                            share.squares.xy / share.area - shift.x * shift.y,
                                            share.squares.yy / share.area - shift.y * shift.y});
            member.exposure = (share.exposed + share.outside) / share.area;
            member.misfit = share.outside / share.area;
            settled = settled && dot(shift, shift) < squared(settledShift * member.axes.minor);
        }
    }
}

double MergeFit::misfitOfOne(std::uint32_t blob, const Blob& host, const RunIndex& rows) {
    std::array one{Member{host.center, directionOf(host.spread), solidAxes(axesOf(host.spread), host.area)}};
    fit(one, blob, host.box, rows);
    return one[0].misfit;
}

double meanMisfit(std::span<const Member> members) {
    double sum = 0;
    for (const Member& member : members) sum += member.misfit;
    return sum / static_cast<double>(members.size());
}

}  // namespace blobscope
