// Goal: one id for a subject that shows as several blobs, and none lost when whole subjects touch.
// Method: time spent clear of all others is credit for being a whole, and those that have some give the usual
// shape. A subject seems a piece of its neighbour if the two have the usual shape only together. Where there
// is no usual shape to go by, it does if it is much the smaller, or if they grow together or move as one.
// Seeming a piece uses up the credit, and then the two are fused.

#include "track/pieces.hpp"

namespace blobscope {
namespace {

constexpr double fragmentGrowth = 1.2;  // pieces may spread this far beyond the subject's usual axes
// Shares of area.
constexpr double crumbShare = 0.2;         // of a subject, below which a piece is no subject of its own
constexpr double lesserShare = 0.3;        // of a neighbour
constexpr double largestPieceShare = 0.7;  // of the usual
constexpr double grownShare = 1.15;        // of a blob's members together
constexpr double evidentShare = 0.3;       // of its own, that a merged subject must add to the blob
// Gaps, in lengths of the larger.
constexpr double rigidGap = 0.15;  // by which pieces may shift
constexpr double besideGap = 0.5;
constexpr double clearGap = 0.7;
constexpr double crowdGap = 3;

constexpr int fewestInCrowd = 6;
constexpr int framesBetweenLooks = 7;  // for neighbours, if none was near
constexpr double settlingFrames = 6;
constexpr double creditPerFrameAsPiece = 1;
constexpr double clearOddness = 9;     // squared deviations
constexpr double severalMisfit = 1.5;  // times worse than several, that one ellipse must fit an outline

bool isPieceOf(const Subject& subject, const Blob& whole, const Blob& piece) {
    const Appearance& appearance = subject.appearance();
    const Axes usual = appearance.usual().axes();
    if (piece.area < crumbShare * appearance.area()) {
        const double margin = appearance.usual().size();
        const Body surroundings(whole.center,
                                spreadOf({usual.major + margin, usual.minor + margin}, subject.direction()));
        return surroundings.squaredRadiusAt(piece.center) < 1;
    }
    const Blob both = united(whole, piece);
    const Axes axes = axesOf(both.spread);
    // What is left of a shape whose middle is hidden spreads wider than the whole did.
    const double growth = fragmentGrowth * std::clamp(std::sqrt(appearance.area() / both.area), 1.0, 1.4);
    return axes.major < growth * usual.major && axes.minor < growth * usual.minor &&
           both.area < squared(fragmentGrowth) * appearance.area();
}

// The subject that another is most likely to be a piece of.
struct Company {
    std::uint32_t nearest = noIndex;
    double gap = std::numeric_limits<double>::infinity();  // in lengths of the larger
    bool touching = false;
    double growth = 0;  // of their blob over all its members, if they touch
    Blob together;
};

// Of those that share its blob, the largest. A heap says nothing either way.
Company companyInBlob(std::span<const Subject> subjects, std::uint32_t index, const Association& association,
                      const TrackStep& step) {
    const std::uint32_t blob = subjects[index].sighting().blob;
    Company company{.touching = true};
    double area = 0;
    double largest = 0;
    std::size_t members = 0;
    for (std::uint32_t i = association.owner(blob); i != noIndex; i = association.link(i).nextInBlob) {
        const double own = subjects[i].appearance().area();
        area += own;
        if (++members > MergeFit::mostMembers) return {.gap = clearGap};
        if (i != index && own > largest) std::tie(company.nearest, largest) = std::pair(i, own);
    }
    company.gap = std::min(gapBetween(subjects[index].shown(), subjects[company.nearest].shown()), 0.0);
    company.growth = step.blobs[blob].area / area;
    company.together =
        members == 2 ? step.blobs[blob] : united(subjects[index].shown(), subjects[company.nearest].shown());
    return company;
}

Company companyOf(std::span<const Subject> subjects, std::uint32_t index, Association& association,
                  const TrackStep& step) {
    if (subjects[index].state() == TrackState::merged)
        return companyInBlob(subjects, index, association, step);
    const Blob& own = subjects[index].shown();
    Company company;
    int crowd = 0;
    for (const auto& neighbour : association.grid().near(own.center, step.reach)) {
        std::uint32_t i = association.owner(neighbour.blob);
        for (std::size_t met = 0; i != noIndex && met < MergeFit::mostMembers;
             i = association.link(i).nextInBlob, ++met) {
            const Blob& shape = subjects[i].shown();
            if (i == index || shape.area < crumbShare * own.area) continue;
            const double gap = gapBetween(own, shape);
            crowd += gap < crowdGap && own.area > shape.area / 2;
            if (gap < company.gap) std::tie(company.nearest, company.gap) = std::pair(i, gap);
        }
    }
    // Nobody in a crowd of equals stands clear, and that says nothing against them.
    if (crowd >= fewestInCrowd) return {};
    if (company.nearest != noIndex) company.together = united(own, subjects[company.nearest].shown());
    return company;
}

// End to end, for its own length. Those that go abreast are companions.
bool movesAsOne(const Subject& piece, const Company& company) {
    const Axes both = axesOf(company.together.spread);
    const Axes own = piece.appearance().usual().axes();
    return both.major * own.minor >= own.major * both.minor &&
           lengthOf(piece.shown().center - piece.standing.besideFrom) > own.major;
}

bool belongsTo(const Subject& piece, const Subject& other, const Company& company, const TrackStep& step) {
    // A whole that is half hidden for a while is no piece.
    const auto areaOf = [](const Subject& subject) {
        return std::max(subject.appearance().area(), subject.sighting().career.area());
    };
    const double area = areaOf(piece);
    const double othersArea = areaOf(other);
    const bool otherIsWhole = other.standing.framesClear > step.passingFrames;
    if (area > othersArea && !otherIsWhole) return false;
    if (!company.touching &&
        (other.state() != TrackState::seen || piece.standing.framesBeside <= settlingFrames))
        return false;
    if (const UsualShape& usual = step.priors.shape; usual.isOfMany()) {
        const double apart =
            std::max(usual.oddness(piece.appearance().usual()), usual.oddness(other.appearance().usual()));
        return area < largestPieceShare * usual.area() &&
               usual.oddness(Look(company.together)) + clearOddness < apart;
    }
    return area < lesserShare * othersArea || company.growth > grownShare ||
           (!otherIsWhole && movesAsOne(piece, company));
}

}  // namespace

Blob gatherPieces(std::uint32_t index, const Subject& subject, Association& association,
                  std::span<std::uint32_t> mainPiece, const TrackStep& step) {
    const std::uint32_t own = association.link(index).blob;
    Blob whole = step.blobs[own];
    const Look& usual = subject.appearance().usual();
    for (const auto& neighbour :
         association.grid().near(whole.center, usual.axes().major / 2 + usual.size())) {
        const Blob& piece = step.blobs[neighbour.blob];
        if (association.owner(neighbour.blob) != noIndex || !isPieceOf(subject, whole, piece)) continue;
        association.claim(neighbour.blob, index);
        mainPiece[neighbour.blob] = own;
        whole = united(whole, piece);
    }
    return whole;
}

std::uint32_t findParent(std::span<const Subject> subjects, const Blob& blob, Association& association) {
    for (const auto& neighbour : association.grid().near(blob.center, 2 * axesOf(blob.spread).major)) {
        const std::uint32_t index = association.owner(neighbour.blob);
        if (index == noIndex || subjects[index].state() != TrackState::seen) continue;
        const double missing = subjects[index].appearance().area() - subjects[index].shown().area;
        if (missing > blob.area / 2.0) return index;
    }
    return noIndex;
}

std::uint32_t findWhole(std::span<Subject> subjects, std::uint32_t index, Association& association,
                        const TrackStep& step) {
    Subject& subject = subjects[index];
    Standing& standing = subject.standing;
    if (subject.state() == TrackState::seen && standing.framesUnwatched > 0) {
        --standing.framesUnwatched;
        standing.framesClear += step.frames;
        return noIndex;
    }
    const Company company = companyOf(subjects, index, association, step);
    const double safeGap = standing.framesClear > framesBetweenLooks ? clearGap : crowdGap;
    standing.framesUnwatched = company.gap > safeGap ? framesBetweenLooks : 0;
    if (company.gap > besideGap) {
        standing.framesBeside = 0;
        if (subject.state() == TrackState::seen && company.gap > clearGap)
            standing.framesClear += step.frames;
        return noIndex;
    }
    if (standing.framesBeside == 0 || std::abs(company.gap - standing.firstGap) > rigidGap) {
        standing.framesBeside = 0;
        standing.besideFrom = subject.shown().center;
        standing.firstGap = company.gap;
    }
    standing.framesBeside += step.frames;
    if (!belongsTo(subject, subjects[company.nearest], company, step)) return noIndex;
    standing.framesClear -= creditPerFrameAsPiece * step.frames;
    return standing.framesClear < 0 ? company.nearest : noIndex;
}

bool showsSignsOf(const Appearance& member, std::span<const Appearance* const> others,
                  const FittedBlob& host) {
    const Look look(host.shape);
    double othersArea = 0;
    bool likeOne = false;
    for (const Appearance* other : others) {
        likeOne |= other->usual().hasProportionsOf(look);
        othersArea += other->area();
    }
    // An outline is too rough to show a crumb.
    if (member.area() < crumbShare * othersArea / static_cast<double>(others.size())) return false;
    if (host.shape.area <= othersArea + evidentShare * member.area()) return false;
    // One of the others may have come nearer, unless the outline is plainly that of several.
    return !likeOne || host.mergeFit.misfitOfOne(host.index, host.shape, host.rows) >=
                           severalMisfit * meanMisfit(host.members);
}

}  // namespace blobscope
