// Goal: each subject's blob in each frame, at once, at any scale and rate.
// Method: predict every subject, and pair subjects with blobs for the best total odds. Those that share a
// blob are fitted into it. Then fuse pieces, split clumps, confirm candidates and end what is gone. Every
// step counts in frames and pixels, and feeds the priors that the next frame is judged by.

#include "track/linker.hpp"

#include <bit>
#include <numeric>

#include "track/clumps.hpp"
#include "track/pieces.hpp"

namespace blobscope {
namespace {

constexpr std::size_t fewestForFlow = 16;
constexpr double brokenShare = 1.25;          // of its main piece, from which a shape counts as broken
constexpr double fadingEvidence = 1;          // a frame; priors learned from noise make its chains look fair
constexpr double grownToClump = 1.5;          // times its usual area
constexpr double rareMissChance = 0.008;      // below it, subjects do not just vanish and appear
constexpr double stowawayLikeness = 0.02;     // the least, of a newcomer to a subject that shows no signs
constexpr std::size_t mostForStowaways = 32;  // among more subjects, too many look alike
constexpr double clearMismatch = 1.3;         // times worse, that an area explains a blob
constexpr int framesToSplit = 3;
constexpr double longestAbsence = 100;  // frames
// For the usual shape, in a frame.
constexpr std::size_t samplesAtFirst = 16;
constexpr std::size_t samplesLater = 2;
constexpr std::size_t stepSamples = 16;  // in a frame, at least

}  // namespace

void Linker::reset() {
    subjects_.clear();
    candidates_.clear();
    givenUp_.reset();
    lastTime_.reset();
    priors_ = {};
    period_ = {};
}

bool Linker::follows(const Observation& observation) const {
    return lastTime_ && observation.size == size_ && observation.time >= *lastTime_;
}

const Sightings& Linker::update(const Observation& observation, const TrackSettings& settings,
                                std::span<const Serial> counted) {
    const bool first = !follows(observation);
    if (first) reset();
    elapsedFrames_ = period_.count(observation.time - lastTime_.value_or(observation.time));
    lastTime_ = observation.time;
    size_ = observation.size;
    runIndex_.build(observation.runs, observation.size.height);
    association_.startFrame(observation);
    priors_.steps.measure(observation.blobs, association_.grid(), priors_.flow, elapsedFrames_);
    TrackStep step(observation, runIndex_, settings, priors_, elapsedFrames_, period_.seconds());
    inForce_ = step.inForce(settings, period_.seconds());
    // A first frame may be the only one, so nothing in it can wait.
    if (first) step.confirmFrames = 0;

    sightings_.mainPiece.resize(step.blobs.size());
    std::iota(sightings_.mainPiece.begin(), sightings_.mainPiece.end(), 0);
    unforeseen_ = 0;
    followSubjects(step);
    fusePieces(counted, step);
    learnFromSubjects();
    splitClumps(step);
    for (const Subject& proven : candidates_.update(subjects_, association_, priors_, step))
        confirm(proven, step);
    if (!first) {
        priors_.newcomers.add(candidates_.newcomers());
        priors_.unforeseen.add(candidates_.newcomers() + unforeseen_);
    }
    endSubjects(counted, step);
    return sightings_;
}

void Linker::followSubjects(const TrackStep& step) {
    for (Subject& subject : subjects_) subject.predict(step);
    association_.linkSubjects(subjects_, step);

    std::size_t freeBlobs = 0;
    for (std::size_t blob = 0; blob < step.blobs.size(); ++blob)
        freeBlobs += association_.owner(blob) == noIndex;
    const bool joining = step.joinsFragments && freeBlobs > 0;
    const std::size_t sampleStride = std::bit_floor(subjects_.size() / stepSamples | 1);
    std::array<double, 2> tried{};
    std::array<double, 2> missed{};
    for (std::uint32_t i = 0; i < subjects_.size(); ++i) {
        Subject& subject = subjects_[i];
        const auto& link = association_.link(i);
        const bool hidden = subject.state() == TrackState::predicted;
        // Those reported at once have yet to show that they are more than noise.
        const bool unproven = subject.evidence < Candidates::provingEvidence;
        if (unproven) subject.evidence -= fadingEvidence;
        ++tried[hidden];
        if (link.blob == noIndex) {
            ++missed[hidden];
            subject.miss(step);
        } else if (association_.owner(link.blob) == i && link.nextInBlob != noIndex) {
            followMerged(link.blob, step);
        } else if (association_.owner(link.blob) == i) {
            const Blob whole = joining ? gatherPieces(i, subject, association_, sightings_.mainPiece, step)
                                       : step.blobs[link.blob];
            if (unproven)
                subject.evidence +=
                    std::log(subject.placeLikelihood(whole, step) * step.size.area() / step.blobs.size());
            see(subject, whole, link.blob, (i & (sampleStride - 1)) == 0, step);
        }
    }
    priors_.missChance.addSum(missed[0], tried[0]);
    priors_.returnChance.addSum(tried[1] - missed[1], tried[1]);
}

void Linker::see(Subject& subject, const Blob& shape, std::uint32_t blob, bool sample,
                 const TrackStep& step) {
    const Footing footing = subject.footing();
    if (subject.state() == TrackState::predicted) priors_.absence.add(subject.framesAbsent());
    if (sample && footing == Footing::followed && step.frames > 0)
        priors_.learnPersistence(subject.sighting().velocity,
                                 (shape.center - subject.lastPlace()) * (1 / step.frames),
                                 subject.appearance().area());
    const double darted = subject.see(shape, blob, shape.area > brokenShare * step.blobs[blob].area, step);
    if (sample) priors_.dartChance(footing).add(darted);
    unforeseen_ += footing == Footing::lost ? 1 : darted;
}

void Linker::followMerged(std::uint32_t blob, const TrackStep& step) {
    group_.clear();
    members_.clear();
    for (std::uint32_t i = association_.owner(blob); i != noIndex; i = association_.link(i).nextInBlob) {
        group_.push_back(&subjects_[i]);
        members_.push_back(subjects_[i].asMember());
    }
    mergeFit_.fit(members_, blob, step.blobs[blob].box, step.rows);
    const FittedBlob host{blob, step.blobs[blob], members_, step.rows, mergeFit_};
    // Each has to show beside those that explain the blob's size better, or as well and with a longer record.
    const auto precedes = [&](std::size_t a, std::size_t b) {
        const auto mismatch = [&](std::size_t i) {
            const double ratio = group_[i]->appearance().area() / host.shape.area;
            return std::max(ratio, 1 / ratio);
        };
        const double ratio = mismatch(b) / mismatch(a);
        if (std::max(ratio, 1 / ratio) > clearMismatch) return ratio > 1;
        return std::pair(group_[a]->framesSeen(), b) > std::pair(group_[b]->framesSeen(), a);
    };
    for (std::size_t i = 0; i < group_.size(); ++i) {
        others_.clear();
        for (std::size_t k = 0; k < std::min(group_.size(), MergeFit::mostMembers); ++k) {
            if (precedes(k, i)) others_.push_back(&group_[k]->appearance());
        }
        const bool evident = others_.empty() || showsSignsOf(group_[i]->appearance(), others_, host);
        group_[i]->merge(blob, members_[i], evident, step);
    }
}

void Linker::fusePieces(std::span<const Serial> counted, const TrackStep& step) {
    sightings_.fusions.clear();
    fused_.assign(subjects_.size(), false);
    const auto isCounted = [&](std::uint32_t index) {
        return std::ranges::binary_search(counted, subjects_[index].sighting().serial);
    };
    for (std::uint32_t i = 0; i < subjects_.size(); ++i) {
        if (subjects_[i].standing.isProven() || subjects_[i].state() == TrackState::predicted) continue;
        const std::uint32_t whole = findWhole(subjects_, i, association_, step);
        if (whole != noIndex && !fused_[whole] && step.joinsFragments && !(isCounted(i) && isCounted(whole)))
            fuse(i, subjects_[whole], step);
    }
}

void Linker::fuse(std::uint32_t piece, Subject& whole, const TrackStep& step) {
    fused_[piece] = true;
    const Sighting& part = subjects_[piece].sighting();
    const std::uint32_t blob = whole.sighting().blob;
    std::size_t members = 0;
    for (std::uint32_t i = association_.owner(blob); i != noIndex; i = association_.link(i).nextInBlob)
        members += !fused_[i];
    const Blob both =
        part.blob == blob && members == 1 ? step.blobs[blob] : united(whole.shown(), part.shape);
    whole.reshape(both);
    if (members == 1) whole.see(both, blob, false, step);
    sightings_.mainPiece[part.blob] = blob;
    sightings_.fusions.emplace_back(part.serial, whole.sighting().serial);
}

void Linker::splitClumps(const TrackStep& step) {
    if (!priors_.shape.isOfMany()) return;
    for (std::size_t i = 0; i < fused_.size(); ++i) {
        const std::uint32_t blob = subjects_[i].sighting().blob;
        if (subjects_[i].state() != TrackState::seen || fused_[i] ||
            subjects_[i].shown().area != step.blobs[blob].area)
            continue;
        // What has long been one, at this size, is one.
        if (subjects_[i].standing.isProven() &&
            step.blobs[blob].area < grownToClump * subjects_[i].sighting().career.area())
            continue;
        const std::vector<Member> members = findClump(blob, mergeFit_, step);
        int& frames = subjects_[i].standing.framesAsClump;
        frames = members.empty() ? std::max(frames - 1, 0) : frames + 1;
        if (frames < framesToSplit) continue;
        frames = 0;
        const Subject clump = subjects_[i];
        for (const Member& member : members) {
            const bool keepsSerial = &member == members.data();
            Subject& part = keepsSerial ? subjects_[i] : subjects_.emplace_back(clump);
            if (!keepsSerial) part.name(++lastSerial_);
            const double area = std::numbers::pi / 4 * member.axes.major * member.axes.minor;
            part.reshape(placedAt(member.center, spreadOf(member.axes, member.direction), area,
                                  clump.shown().meanLuma, step.size));
            part.merge(blob, member, true, step);
        }
    }
}

void Linker::learnFromSubjects() {
    Vec2 velocities;
    std::size_t wholes = 0;
    for (const Subject& subject : subjects_) {
        velocities = velocities + subject.velocity();
        wholes += subject.standing.framesClear > 0;
    }
    priors_.flow = subjects_.size() < fewestForFlow ? Vec2{} : velocities * (1.0 / subjects_.size());
    const std::size_t samples =
        std::min(subjects_.size(), priors_.shape.isOfMany() ? samplesLater : samplesAtFirst);
    for (std::size_t i = 0; i < samples; ++i) {
        const Subject& subject = subjects_[sampled_++ % subjects_.size()];
        // Proven ones count while merged too, or the few that stay apart would stand for all.
        if (subject.standing.isProven() ||
            (subject.state() == TrackState::seen && subject.standing.framesClear > 0))
            priors_.shape.add(subject.appearance().usual(), wholes);
    }
}

// A subject can slip from one blob to another unseen, while its track rides on in the first. Where subjects
// do not just appear, a newcomer in mid-picture that looks like such a one is that one.
Subject* Linker::findStowaway(const Subject& candidate, const TrackStep& step) {
    if (step.missChance > rareMissChance || subjects_.size() > mostForStowaways ||
        isAtEdge(candidate.sighting(), step.size))
        return nullptr;
    const Look look(candidate.shown());
    Subject* best = nullptr;
    double most = stowawayLikeness;
    for (Subject& subject : subjects_) {
        if (subject.state() != TrackState::merged || subject.framesAbsent() == 0 ||
            lengthOf(subject.place() - candidate.place()) > step.reach)
            continue;
        if (const double likeness = subject.appearance().likeness(look); likeness > most)
            std::tie(best, most) = std::pair(&subject, likeness);
    }
    return best;
}

void Linker::confirm(const Subject& candidate, const TrackStep& step) {
    if (step.frames > 0) {
        const std::uint32_t parent = findParent(subjects_, candidate.shown(), association_);
        if (parent != noIndex) subjects_[parent].reshape(subjects_[parent].shown());
    }
    if (Subject* stowaway = findStowaway(candidate, step)) return stowaway->resumeAs(candidate);
    if (givenUp_ && givenUp_->likelihood(candidate.shown(), step) > step.newcomerDensity) {
        priors_.absence.add(givenUp_->framesAbsent());
        givenUp_.reset();
    }
    subjects_.emplace_back(candidate).name(++lastSerial_);
}

void Linker::endSubjects(std::span<const Serial> counted, const TrackStep& step) {
    if (givenUp_) {
        givenUp_->predict(step);
        givenUp_->miss(step);
        if (givenUp_->framesAbsent() > longestAbsence) givenUp_.reset();
    }
    sightings_.subjects.clear();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < subjects_.size(); ++i) {
        const Subject& subject = subjects_[i];
        const bool linked = i < fused_.size();
        if (linked && fused_[i]) continue;
        if (subject.hasEnded(std::ranges::binary_search(counted, subject.sighting().serial), step)) {
            priors_.learnFromEnded(subject.framesSeen());
            if (subject.state() == TrackState::predicted && !subject.isLeaving()) givenUp_ = subject;
            continue;
        }
        sightings_.subjects.push_back(subject.sighting());
        sightings_.subjects.back().contested = linked && association_.link(i).contested;
        if (kept != i) subjects_[kept] = subject;
        ++kept;
    }
    subjects_.erase(subjects_.begin() + kept, subjects_.end());
}

}  // namespace blobscope
