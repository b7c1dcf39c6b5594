#include "track/association.hpp"

#include <ranges>

namespace blobscope {
namespace {

constexpr double hostChance = 0.1;      // the least for which a subject counts as inside a blob,
constexpr double roomChance = 0.002;    // if the blob has room for it,
constexpr double reentryChance = 0.05;  // and if it has room but the subject was hidden
constexpr double leastHostShare = 0.5;  // of a subject's area, that a blob must have, or have to spare
constexpr double innerRadius = 0.6;     // of a blob, within which a member's centre lies
constexpr double rivalShare = 0.01;     // of the odds of a link, from which another choice contests it
constexpr int contactRows = 9;

// Whether a blob is plainly the subject and nothing else, so that its pixels need not be looked at.
bool isPlainMatch(const Subject& subject, const Blob& blob) {
    const double area = subject.appearance().area();
    const Vec2 offset = blob.center - subject.place();
    return std::abs(blob.area - area) < 0.15 * area + subject.appearance().usual().size() &&
           dot(offset, offset) < area / 16 + 1;
}

}  // namespace

void Association::listChoices(const Subject& subject, double gate) {
    for (const auto& neighbour : grid_.near(subject.place(), gate))
        if (owners_[neighbour.blob] == noIndex) choices_.push_back({neighbour.blob});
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

Association::Host Association::findHost(const Subject& subject, const TrackStep& step) {
    if (subject.evidence < 0) return {.chance = subject.absenceOdds(step)};
    findContacts(subject, step);
    Host best{.chance = hostChance};
    for (const Contact& contact : contacts_) {
        // How far it would have to move to be inside.
        const double distance = std::sqrt(contact.squaredDistance) +
                                (1 - contact.overlap) * subject.appearance().usual().axes().minor / 2;
        const double chance = subject.closeness(distance, step);
        if (chance > best.chance) best = {contact.blob, chance};
    }
    if (best.blob == noIndex) return {.chance = subject.absenceOdds(step)};
    ++guests_[best.blob];
    return best;
}

// Adds the subject's choices. One that is plainly where it was expected is not sought further away.
Association::Host Association::listPlaces(const Subject& subject, const TrackStep& step) {
    const std::size_t first = choices_.size();
    const auto listed = [&](auto wanted) {
        return std::find_if(choices_.begin() + first, choices_.end(), wanted);
    };
    if (subject.state() == TrackState::seen) {
        listChoices(subject, subject.nearGate(step));
        const auto plain =
            listed([&](const Choice& choice) { return isPlainMatch(subject, step.blobs[choice.blob]); });
        if (plain != choices_.end()) return {plain->blob, 1};
        choices_.resize(first);
    }
    listChoices(subject, subject.gate(step));
    const Host host = findHost(subject, step);
    // The centre of a large or bent blob can lie outside the gate of a subject within it.
    if (host.blob != noIndex &&
        listed([&](const Choice& choice) { return choice.blob == host.blob; }) == choices_.end())
        choices_.push_back({host.blob});
    return host;
}

// Each blob goes to one subject, for the largest odds against the blob being new and the subject being
// hidden or inside another's blob.
void Association::linkSubjects(std::span<const Subject> subjects, const TrackStep& step) {
    owners_.assign(step.blobs.size(), noIndex);
    guests_.assign(step.blobs.size(), 0);
    choices_.clear();
    firstChoice_.assign(1, 0);
    hosts_.clear();
    for (const Subject& subject : subjects) {
        hosts_.push_back(listPlaces(subject, step));
        firstChoice_.push_back(choices_.size());
    }

    suitors_.assign(step.blobs.size(), 0);
    for (const Choice& choice : choices_) ++suitors_[choice.blob];

    assignment_.start(step.blobs.size());
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        const Host& host = hosts_[i];
        const std::span choices = choicesOf(i);
        // Most have one blob to go to, which no other wants, and then there is nothing to weigh.
        const bool settled = choices.size() == 1 && choices[0].blob == host.blob &&
                             suitors_[host.blob] == 1 && subjects[i].state() != TrackState::predicted;
        for (Choice& choice : choices.first(settled ? 0 : choices.size())) {
            const Blob& blob = step.blobs[choice.blob];
            double odds = choice.odds = subjects[i].likelihood(blob, step) / step.newcomerDensity;
            // A blob of several subjects looks like none of them.
            if (choice.blob == host.blob && guests_[choice.blob] > 1)
                odds = std::max(odds, host.chance / (blob.area * step.newcomerDensity));
            if (odds > host.chance) assignment_.offer(choice.blob, std::log(odds / host.chance));
        }
        assignment_.addRow();
    }

    placeSubjects(subjects, step);
    markContests();
}

// Those without a blob of their own join one that hosts them, or that has room for them.
void Association::placeSubjects(std::span<const Subject> subjects, const TrackStep& step) {
    links_.assign(subjects.size(), {});
    room_.resize(step.blobs.size());
    std::ranges::transform(step.blobs, room_.begin(), &Blob::area);
    const auto place = [&](std::size_t i, std::uint32_t blob) {
        links_[i].blob = blob;
        if (blob != noIndex) room_[blob] -= subjects[i].appearance().area();
    };
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        const std::uint32_t own = assignment_.columns()[i];
        place(i, own != noIndex || subjects[i].state() == TrackState::predicted ? own : hosts_[i].blob);
    }
    for (std::size_t i = 0; i < subjects.size(); ++i)
        if (links_[i].blob == noIndex) place(i, findRoom(subjects[i], choicesOf(i), step));
    for (std::size_t i = subjects.size(); i-- > 0;)
        if (links_[i].blob != noIndex) links_[i].nextInBlob = std::exchange(owners_[links_[i].blob], i);
}

// The nearest blob that is larger than its subjects explain, by about this one.
std::uint32_t Association::findRoom(const Subject& subject, std::span<const Choice> choices,
                                    const TrackStep& step) const {
    Host best{.chance = subject.state() == TrackState::predicted ? reentryChance : roomChance};
    for (const Choice& choice : choices) {
        const Blob& blob = step.blobs[choice.blob];
        const double room = room_[choice.blob];
        if (room < leastHostShare * subject.appearance().area() || room == blob.area) continue;
        const double radius = std::sqrt(Body(blob.center, blob.spread).squaredRadiusAt(subject.place()));
        const double distance =
            lengthOf(blob.center - subject.place()) * (1 - innerRadius / std::max(radius, innerRadius));
        if (const double chance = subject.closeness(distance, step); chance > best.chance)
            best = {choice.blob, chance};
    }
    return best.blob;
}

void Association::markContests() {
    for (std::size_t i = 0; i < links_.size(); ++i) {
        const std::span choices = choicesOf(i);
        if (choices.size() < 2) continue;
        const auto taken = std::ranges::find(choices, links_[i].blob, &Choice::blob);
        if (taken == choices.end()) continue;
        for (const auto& [blob, odds] : choices) {
            if (blob == taken->blob || odds < rivalShare * taken->odds) continue;
            links_[i].contested = true;
            if (owners_[blob] != noIndex) links_[owners_[blob]].contested = true;
        }
    }
}

std::span<const std::uint32_t> Association::linkCandidates(std::span<const Subject> candidates,
                                                           const TrackStep& step) {
    assignment_.start(candidates.empty() ? 0 : step.blobs.size());
    for (const Subject& candidate : candidates) {
        choices_.clear();
        listChoices(candidate, candidate.gate(step));
        const double absence = candidate.absenceOdds(step);
        for (const Choice& choice : choices_) {
            const double odds = candidate.likelihood(step.blobs[choice.blob], step) / step.newcomerDensity;
            if (odds > absence) assignment_.offer(choice.blob, std::log(odds / absence));
        }
        assignment_.addRow();
    }
    return assignment_.columns();
}

}  // namespace blobscope
