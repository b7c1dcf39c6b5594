#include "track/association.hpp"

#include <ranges>

namespace blobscope {
namespace {

constexpr double stayHiddenChance = 0.3;  // that a hidden one stays so
constexpr double shelterChance = 0.1;     // the least for which a subject counts as inside a blob
constexpr double leastHostShare = 0.5;    // of a subject's area, for a blob that it can be inside of
constexpr int contactRows = 9;
constexpr double fragmentGrowth = 1.2;  // pieces may spread this far beyond the subject's usual axes
constexpr double crumbShare = 0.2;      // a piece below this share of the area is no subject of its own

// Whether a blob is plainly the subject and nothing else, so that its pixels need not be looked at.
bool isPlainMatch(const Subject& subject, const Blob& blob) {
    const double area = subject.appearance().area();
    const Vec2 offset = blob.center - subject.place();
    return std::abs(blob.area - area) < 0.15 * area + subject.appearance().usual().size() &&
           dot(offset, offset) < area / 16 + 1;
}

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

}  // namespace

void Association::listChoices(const Subject& subject, double gate, const TrackStep& step) {
    for (const auto& neighbour : grid_.near(subject.place(), gate))
        if (owners_[neighbour.blob] == noIndex)
            choices_.push_back({neighbour.blob, subject.likelihood(step.blobs[neighbour.blob], step)});
}

// The blobs that could hold the subject, from a few rows in and around its expected body.
void Association::findContacts(const Subject& subject, const TrackStep& step) {
    contacts_.clear();
    const Vec2 place = subject.place();
    const Spread spread = subject.spread();
    const Body body(place, spread);
    const double margin = std::min(std::sqrt(subject.variance()), subject.appearance().usual().size());
    const Vec2 half{2 * std::sqrt(spread.xx) + margin, 2 * std::sqrt(spread.yy) + margin};
    double bodyLength = 0;
    for (int i = 0; i < contactRows; ++i) {
        const double y = std::round(place.y + half.y * ((2.0 * i + 1) / contactRows - 1));
        if (y < 0 || y >= step.size.height) continue;
        const Interval chord = body.row(y);
        bodyLength += chord.length();
        for (const Run& run : step.rows.at(static_cast<int>(y), {place.x - half.x, place.x + half.x})) {
            if (step.blobs[run.blob].area < leastHostShare * subject.appearance().area()) continue;
            const Interval pixels = intervalOf(run);
            const Vec2 offset = Vec2{std::clamp(place.x, pixels.from, pixels.to), y} - place;
            auto contact = std::ranges::find(contacts_, run.blob, &Contact::blob);
            if (contact == contacts_.end())
                contact = contacts_.insert(contact, {run.blob, 0, dot(offset, offset)});
            contact->overlap += chord.within(pixels).length();
            contact->squaredDistance = std::min(contact->squaredDistance, dot(offset, offset));
        }
    }
    for (Contact& contact : contacts_) contact.overlap /= std::max(bodyLength, 1.0);
}

Association::Shelter Association::findShelter(const Subject& subject, const TrackStep& step) {
    if (subject.evidence < 0) return {.chance = missChance};
    findContacts(subject, step);
    Shelter best{.chance = shelterChance};
    for (const Contact& contact : contacts_) {
        // How far it would have to move to be inside.
        const double distance = std::sqrt(contact.squaredDistance) +
                                (1 - contact.overlap) * subject.appearance().usual().axes().minor / 2;
        const double chance = subject.closeness(distance, step);
        if (chance > best.chance) best = {contact.blob, chance};
    }
    if (best.blob == noIndex)
        return {.chance = subject.state() == TrackState::predicted ? stayHiddenChance : missChance};
    ++sheltered_[best.blob];
    return best;
}

// Adds the subject's choices. One that is plainly where it was expected is not sought further away.
Association::Shelter Association::listPlaces(const Subject& subject, const TrackStep& step) {
    const std::size_t first = choices_.size();
    const auto listed = [&](auto wanted) {
        return std::find_if(choices_.begin() + first, choices_.end(), wanted);
    };
    if (subject.state() == TrackState::seen) {
        listChoices(subject, subject.nearGate(step), step);
        const auto plain =
            listed([&](const Choice& choice) { return isPlainMatch(subject, step.blobs[choice.blob]); });
        if (plain != choices_.end()) return {plain->blob, 1};
        choices_.resize(first);
    }
    listChoices(subject, subject.gate(step), step);
    const Shelter shelter = findShelter(subject, step);
    // The centre of a large or bent blob can lie outside the gate of a subject within it.
    if (shelter.blob != noIndex &&
        listed([&](const Choice& choice) { return choice.blob == shelter.blob; }) == choices_.end())
        choices_.push_back({shelter.blob, subject.likelihood(step.blobs[shelter.blob], step)});
    return shelter;
}

// Each blob goes to one subject, for the largest odds against the blob being new and the subject being
// hidden or inside another's blob. Those left over then join the blobs that shelter them.
void Association::linkSubjects(std::span<const Subject> subjects, const TrackStep& step) {
    grid_.build(step.blobs, step.size);
    owners_.assign(step.blobs.size(), noIndex);
    sheltered_.assign(step.blobs.size(), 0);
    choices_.clear();
    firstChoice_.assign(1, 0);
    shelters_.clear();
    for (const Subject& subject : subjects) {
        shelters_.push_back(listPlaces(subject, step));
        firstChoice_.push_back(choices_.size());
    }

    assignment_.start(step.blobs.size());
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        const Shelter& shelter = shelters_[i];
        for (std::size_t k = firstChoice_[i]; k < firstChoice_[i + 1]; ++k) {
            auto [blob, likelihood] = choices_[k];
            // A blob of several subjects looks like none of them.
            if (blob == shelter.blob && sheltered_[blob] > 1)
                likelihood = std::max(likelihood, shelter.chance / step.blobs[blob].area);
            const double odds = likelihood / (step.newcomerDensity * shelter.chance);
            if (odds > 1) assignment_.offer(blob, std::log(odds));
        }
        assignment_.addRow();
    }

    links_.resize(subjects.size());
    for (std::size_t i = subjects.size(); i-- > 0;) {
        const std::uint32_t own = assignment_.columns()[i];
        const std::uint32_t blob = own != noIndex ? own : shelters_[i].blob;
        links_[i] = {blob, blob == noIndex ? noIndex : std::exchange(owners_[blob], i)};
    }
}

void Association::joinFragments(std::uint32_t index, const Subject& subject, Blob& whole,
                                const TrackStep& step) {
    const Look& usual = subject.appearance().usual();

    for (const auto& neighbour : grid_.near(whole.center, usual.axes().major / 2 + usual.size())) {
        const Blob& piece = step.blobs[neighbour.blob];
        if (owners_[neighbour.blob] != noIndex || !isPieceOf(subject, whole, piece)) continue;
        owners_[neighbour.blob] = index;
        whole = united(whole, piece);
    }
}

std::uint32_t Association::findParent(std::span<const Subject> subjects, const Blob& blob) {
    for (const auto& neighbour : grid_.near(blob.center, 2 * axesOf(blob.spread).major)) {
        const std::uint32_t index = owners_[neighbour.blob];
        if (index == noIndex || subjects[index].state() != TrackState::seen) continue;
        const double missing = subjects[index].appearance().area() - subjects[index].shown().area;
        if (missing > blob.area / 2.0) return index;
    }
    return noIndex;
}

std::span<const std::uint32_t> Association::linkCandidates(std::span<const Subject> candidates,
                                                           const TrackStep& step) {
    assignment_.start(candidates.empty() ? 0 : step.blobs.size());
    for (const Subject& candidate : candidates) {
        choices_.clear();
        listChoices(candidate, candidate.gate(step), step);
        for (const auto& [blob, likelihood] : choices_) {
            const double odds = likelihood / (step.newcomerDensity * missChance);
            if (odds > 1) assignment_.offer(blob, std::log(odds));
        }
        assignment_.addRow();
    }
    return assignment_.columns();
}

}  // namespace blobscope
