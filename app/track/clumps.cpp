// Goal: tell apart subjects that have touched ever since they came into view.
// Method: a blob that is odd for one subject, and the size of a few, is fitted with that many usual shapes.
// They must cover it far better than its own ellipse does, so that a subject that is merely large stays one.

#include "track/clumps.hpp"

#include <numbers>

namespace blobscope {
namespace {

constexpr int mostInClump = 4;
constexpr int fitsToSettle = 3;
constexpr double overlapShare = 0.35;  // of a subject's area, that touching ones may hide of each other
constexpr double leastOddness = 12;    // squared deviations
constexpr double misfitShare = 0.6;    // of its own ellipse's, that the members may have,
constexpr double misfitMargin = 0.01;  // less what the pixel grid causes
constexpr double leastExposure = 0.78;

// Round the centre, so that together they spread as the blob does.
std::vector<Member> spreadOver(const Blob& blob, int count, Axes axes, bool crosswise) {
    const Axes whole = axesOf(blob.spread);
    const Vec2 along = directionOf(blob.spread);
    const Vec2 across{-along.y, along.x};
    const auto excess = [](double outer, double inner) {
        return std::sqrt(std::max(squared(outer) - squared(inner), 0.0) / 8);
    };
    const double length = excess(whole.major, crosswise ? axes.minor : axes.major);
    const double width = excess(whole.minor, crosswise ? axes.major : axes.minor);
    std::vector<Member> members;
    for (int i = 0; i < count; ++i) {
        const double angle = std::numbers::pi * (2 * i + 0.5) / count;
        members.push_back(
            {blob.center + along * (length * std::cos(angle)) + across * (width * std::sin(angle)),
             crosswise ? across : along, axes});
    }
    return members;
}

}  // namespace

std::vector<Member> findClump(std::uint32_t blob, MergeFit& mergeFit, const TrackStep& step) {
    const UsualShape& usual = step.priors.shape;
    const Blob& host = step.blobs[blob];
    const auto count = static_cast<int>(std::min(host.area / usual.area() + overlapShare, mostInClump + 1.0));
    if (count < 2 || count > mostInClump || usual.oddness(Look(host)) < leastOddness) return {};

    const Axes axes = usual.solidAxes(std::max(usual.area(), static_cast<double>(host.area) / count));
    std::vector<Member> best;
    double least = misfitShare * mergeFit.misfitOfOne(blob, host, step.rows) - misfitMargin;
    if (least <= 0) return {};
    for (const bool crosswise : {false, true}) {
        std::vector<Member> members = spreadOver(host, count, axes, crosswise);
        for (int i = 0; i < fitsToSettle; ++i) mergeFit.fit(members, blob, host.box, step.rows);
        const double misfit = meanMisfit(members);
        if (misfit < least && std::ranges::min(members, {}, &Member::exposure).exposure > leastExposure)
            std::tie(best, least) = std::pair(std::move(members), misfit);
    }
    return best;
}

}  // namespace blobscope
