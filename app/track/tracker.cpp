#include "track/tracker.hpp"

namespace blobscope {
namespace {

constexpr double leastNewcomerRate = 0.05;        // a frame
constexpr double provingEvidence = 5;             // log odds
constexpr double sizeableShare = 1.0 / 2000;      // of the picture
constexpr std::size_t mostNewCandidates = 16384;  // a frame; of more blobs, the smaller wait their turn
constexpr std::size_t fewestForFlow = 16;
constexpr double accountedShare = 0.3;     // of its area, that a merged subject must add to the blob,
constexpr double accountedExposure = 0.6;  // or that the others must leave uncovered
constexpr double pieceSeconds = 0.5;
constexpr double grownShare = 1.1;

void numberBlobs(std::span<const Blob> blobs, std::vector<Track>& tracks, std::vector<TrackId>& blobIds) {
    tracks.reserve(blobs.size());
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        const Blob& blob = blobs[i];
        const Ellipse ellipse = toEllipse(blob.spread);
        blobIds[i] = static_cast<TrackId>(i) + 1;
        tracks.push_back({.id = blobIds[i],
                          .center = blob.center,
                          .box = blob.box,
                          .ellipse = ellipse,
                          .area = blob.area,
                          .meanLuma = blob.meanLuma,
                          .heading = ellipse.angle});
    }
}

// The subject with the shortest record in a merged blob, if the blob shows no sign of it. Otherwise a
// second track on one subject would ride along for ever.
const Subject* findDoubtful(std::span<Subject* const> group, std::span<const Member> fits, const Blob& host) {
    const auto place = std::ranges::min_element(group, {}, &Subject::secondsSeen);
    const Subject* weakest = *place;
    const Look look(host);
    double othersArea = 0;
    for (const Subject* subject : group) {
        if (subject == weakest) continue;
        if (subject->appearance().usual().hasProportionsOf(look)) return weakest;
        othersArea += subject->appearance().area();
    }
    // Pieces that have only just appeared, and now fill more than they did, have grown into one subject.
    if (weakest->secondsSeen() < pieceSeconds &&
        host.area > grownShare * (othersArea + weakest->appearance().area()))
        return weakest;
    const bool addsArea = host.area > othersArea + accountedShare * weakest->appearance().area();
    return addsArea || fits[place - group.begin()].exposure > accountedExposure ? nullptr : weakest;
}

}  // namespace

void Tracker::reset() {
    subjects_.clear();
    candidates_.clear();
    lastTime_.reset();
    newcomerRate_ = 0;
}

TrackStep Tracker::beginStep(const Observation& observation, const TrackSettings& settings) {
    if (observation.size != size_ || observation.time < lastTime_) reset();
    const double percent = std::hypot(observation.size.width, observation.size.height) / 100;
    runIndex_.build(observation.runs, observation.size.height);
    TrackStep step{observation,
                   runIndex_,
                   settings,
                   toSeconds(observation.time - lastTime_.value_or(observation.time)),
                   settings.speed * percent,
                   settings.reach * percent,
                   (leastNewcomerRate + newcomerRate_) / observation.size.area()};
    // A first frame may be the only one, so nothing in it can wait.
    if (!lastTime_) step.settings.confirmTime = 0;
    lastTime_ = observation.time;
    size_ = observation.size;
    return step;
}

void Tracker::update(const Observation& observation, const TrackSettings& settings,
                     std::vector<Track>& tracks, std::vector<TrackId>& blobIds) {
    tracks.clear();
    blobIds.assign(observation.blobs.size(), 0);
    if (!settings.enabled) {
        reset();
        numberBlobs(observation.blobs, tracks, blobIds);
        return;
    }
    const TrackStep step = beginStep(observation, settings);
    followSubjects(step);
    takeAverages(step.size);
    followCandidates(step, blobIds);
    endSubjects(step, blobIds);
    for (Subject& subject : subjects_) tracks.push_back(subject.report(step));
}

void Tracker::preview(const Observation& observation, const TrackSettings& settings,
                      std::vector<Track>& tracks, std::vector<TrackId>& blobIds) const {
    Tracker trial = *this;
    TrackSettings atOnce = settings;
    atOnce.confirmTime = 0;
    trial.update(observation, atOnce, tracks, blobIds);
}

void Tracker::followSubjects(const TrackStep& step) {
    const auto known = static_cast<std::size_t>(step.settings.subjects);
    if (known > 0 && subjects_.size() > known) subjects_.erase(subjects_.begin() + known, subjects_.end());
    for (Subject& subject : subjects_) subject.predict(step);
    association_.linkSubjects(subjects_, step);

    std::size_t freeBlobs = 0;
    for (std::size_t blob = 0; blob < step.blobs.size(); ++blob)
        freeBlobs += association_.owner(blob) == noIndex;
    const bool joining = step.settings.joinFragments && freeBlobs > 0;
    for (std::uint32_t i = 0; i < subjects_.size(); ++i) {
        Subject& subject = subjects_[i];
        const auto [blob, nextInBlob] = association_.link(i);
        if (blob == noIndex) {
            subject.miss(step);
        } else if (association_.owner(blob) == i && nextInBlob != noIndex) {
            followMerged(blob, step);
        } else if (association_.owner(blob) == i) {
            Blob whole = step.blobs[blob];
            if (joining) association_.joinFragments(i, subject, whole, step);
            // Those reported at once have yet to show that they are more than noise.
            if (subject.evidence < provingEvidence)
                subject.evidence +=
                    std::log(subject.placeLikelihood(whole, step) * step.size.area() / step.blobs.size());
            subject.see(whole, whole.area > 1.25 * step.blobs[blob].area, step);
        }
    }
}

void Tracker::takeAverages(Size picture) {
    double totalArea = 0;
    Vec2 totalVelocity;
    anyHidden_ = false;
    for (const Subject& subject : subjects_) {
        totalArea += subject.appearance().area();
        anyHidden_ |= subject.state() == TrackState::predicted;
        totalVelocity = totalVelocity + subject.velocity();
    }
    usualArea_ = subjects_.empty() ? sizeableShare * picture.area() : totalArea / subjects_.size();
    flow_ = subjects_.size() < fewestForFlow ? Vec2{} : totalVelocity * (1.0 / subjects_.size());
}

void Tracker::endSubjects(const TrackStep& step, std::vector<TrackId>& blobIds) {
    const auto ends = [&](const Subject& subject) {
        return step.settings.subjects == 0 && subject.hasEnded(step);
    };
    for (std::size_t blob = 0; blob < step.blobs.size(); ++blob) {
        std::uint32_t owner = association_.owner(blob);
        while (owner != noIndex && ends(subjects_[owner])) owner = association_.link(owner).nextInBlob;
        if (owner != noIndex) blobIds[blob] = subjects_[owner].id;
    }
    std::erase_if(subjects_, ends);
}

void Tracker::followMerged(std::uint32_t blob, const TrackStep& step) {
    group_.clear();
    members_.clear();
    for (std::uint32_t i = association_.owner(blob); i != noIndex; i = association_.link(i).nextInBlob) {
        Subject& subject = subjects_[i];
        group_.push_back(&subject);
        members_.push_back({subject.place(), subject.direction(), subject.appearance().solidAxes()});
    }
    mergeFit_.fit(members_, blob, step);
    const Blob& host = step.blobs[blob];
    const Subject* doubtful = findDoubtful(group_, members_, host);
    for (std::size_t i = 0; i < group_.size(); ++i)
        group_[i]->merge(host, members_[i], group_[i] != doubtful, step);
}

// Noise makes small blobs, so size is evidence too, and a large blob needs little or no time.
bool Tracker::isProven(const Subject& candidate, const TrackStep& step) const {
    const double area = candidate.appearance().area();
    const double sizeable = sizeableShare * step.size.area();
    const double evidence = candidate.evidence + 2 * std::log(std::max(area / sizeable, 1.0));
    // The more blobs come and go, the more chains of them arise by chance.
    const bool beyondChance = evidence > provingEvidence + std::log1p(newcomerRate_);
    // What is small beside the subjects may be a hidden one coming out, which needs time to claim it.
    const bool mayBeHiddenOne = anyHidden_ && area < 10 * sizeable;
    const double patience =
        std::clamp((mayBeHiddenOne ? usualArea_ : std::min(usualArea_, 2 * sizeable)) / area, 0.1, 3.0);
    return step.settings.confirmTime == 0 || (beyondChance && candidate.secondsSeen() + step.seconds / 2 >=
                                                                  patience * step.settings.confirmTime);
}

// Returns its id, or 0 if the known subjects are all accounted for.
TrackId Tracker::confirm(const Subject& candidate, const TrackStep& step) {
    const auto known = static_cast<std::size_t>(step.settings.subjects);
    if (known == 0 || subjects_.size() < known) {
        if (step.seconds > 0) {
            const std::uint32_t parent = association_.findParent(subjects_, candidate.shown());
            if (parent != noIndex) subjects_[parent].shed();
        }
        return subjects_.emplace_back(candidate).id = ++lastId_;
    }

    Subject* lost = nullptr;
    double best = 0;
    for (Subject& subject : subjects_) {
        if (subject.secondsUnaccounted() <= candidate.secondsSeen() / 2) continue;
        const double likelihood = subject.likelihood(candidate.shown(), step);
        if (likelihood > best) {
            best = likelihood;
            lost = &subject;
        }
    }
    if (!lost) return 0;
    lost->resumeAs(candidate);
    return lost->id;
}

// The largest blobs that nothing has taken, in their own order.
void Tracker::listNewcomers(const TrackStep& step, std::size_t most) {
    newcomers_.clear();
    for (std::uint32_t blob = 0; blob < step.blobs.size(); ++blob)
        if (!taken_[blob] && association_.owner(blob) == noIndex) newcomers_.push_back(blob);
    if (step.seconds > 0) newcomerRate_ += 0.2 * (newcomers_.size() - newcomerRate_);
    if (newcomers_.size() <= most) return;
    std::ranges::nth_element(newcomers_, newcomers_.begin() + most, std::greater(),
                             [&](std::uint32_t blob) { return step.blobs[blob].area; });
    newcomers_.resize(most);
    std::ranges::sort(newcomers_);
}

void Tracker::followCandidates(const TrackStep& step, std::vector<TrackId>& blobIds) {
    for (Subject& candidate : candidates_) candidate.predict(step);
    const auto links = association_.linkCandidates(candidates_, step);
    taken_.assign(step.blobs.size(), false);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        Subject& candidate = candidates_[i];
        if (const std::uint32_t blob = links[i]; blob != noIndex) {
            taken_[blob] = true;
            candidate.evidence +=
                std::log(candidate.placeLikelihood(step.blobs[blob], step) / step.newcomerDensity);
            candidate.see(step.blobs[blob], false, step);
            if (isProven(candidate, step)) blobIds[blob] = confirm(candidate, step);
            if (blobIds[blob] != 0) continue;
        } else {
            candidate.miss(step);
            candidate.evidence += std::log(missChance);
            if (candidate.hasEnded(step) || candidate.evidence < provingEvidence) continue;
        }
        candidates_[kept++] = candidate;
    }
    candidates_.erase(candidates_.begin() + kept, candidates_.end());

    const bool atOnce = step.settings.confirmTime == 0;
    const auto known = static_cast<std::size_t>(step.settings.subjects);
    listNewcomers(step, known > 0 ? known : atOnce ? step.blobs.size() : mostNewCandidates);
    for (const std::uint32_t blob : newcomers_) {
        const Subject newcomer(step.blobs[blob], flow_, step);
        if (isProven(newcomer, step)) blobIds[blob] = confirm(newcomer, step);
        if (blobIds[blob] == 0) candidates_.push_back(newcomer);
    }
}

}  // namespace blobscope
