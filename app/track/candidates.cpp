#include "track/candidates.hpp"

namespace blobscope {
namespace {

constexpr double sizeableShare = 1.0 / 2000;      // of the picture
constexpr std::size_t mostNewCandidates = 16384;  // a frame; of more blobs, the smaller wait their turn
constexpr double leastLapseChance = 0.05;         // that a subject is missed while it is new
constexpr double keepingEvidence = 2;  // log odds that one that is missed must still be able to reach

}  // namespace

void Candidates::clear() {
    candidates_.clear();
    lastSeen_.clear();
}

std::span<const Subject> Candidates::update(std::span<const Subject> subjects, Association& association,
                                            Priors& priors, const TrackStep& step) {
    double area = 0;
    anyHidden_ = false;
    for (const Subject& subject : subjects) {
        area += subject.appearance().area();
        anyHidden_ |= subject.state() == TrackState::predicted;
    }
    subjectsArea_ = subjects.empty() ? sizeableShare * step.size.area() : area / subjects.size();
    proven_.clear();
    follow(association, priors, step);
    takeUpNewcomers(association, step);
    return proven_;
}

// Noise makes small blobs, so size is evidence too, and a large blob needs little or no time.
bool Candidates::isProven(const Subject& candidate, const TrackStep& step) const {
    if (step.confirmFrames == 0) return true;
    const double area = candidate.appearance().area();
    const double sizeable = sizeableShare * step.size.area();
    const double evidence = candidate.evidence + 2 * std::log(std::max(area / sizeable, 1.0));
    if (evidence <= provingEvidence) return false;
    // The more blobs come and go, the more chains of them arise by chance.
    const bool beyondChance = evidence > provingEvidence + std::log1p(*step.priors.newcomers);
    // What is small beside the subjects may be a hidden one coming out, which needs time to claim it.
    const bool mayBeHiddenOne = anyHidden_ && area < 10 * sizeable;
    const double patience =
        std::clamp((mayBeHiddenOne ? subjectsArea_ : std::min(subjectsArea_, 2 * sizeable)) / area, 0.1, 3.0);
    return beyondChance && candidate.framesSeen() - 0.5 >= patience * step.confirmFrames;
}

void Candidates::follow(Association& association, Priors& priors, const TrackStep& step) {
    for (Subject& candidate : candidates_) candidate.predict(step);
    const auto links = association.linkCandidates(candidates_, step);
    trails_.assign(step.blobs.size(), {});
    std::size_t kept = 0;
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        Subject& candidate = candidates_[i];
        Trail trail = lastSeen_[i];
        ++trail.framesBack;
        const auto logOddsOf = [&](const Blob& blob) {
            return std::log(candidate.placeLikelihood(blob, step) / step.newcomerDensity);
        };
        if (const std::uint32_t blob = links[i]; blob != noIndex) {
            trails_[blob] = std::exchange(trail, {blob, 0});
            candidate.evidence += logOddsOf(step.blobs[blob]);
            candidate.see(step.blobs[blob], blob, false, step);
            if (isProven(candidate, step)) {
                proven_.push_back(candidate);
                continue;
            }
        } else {
            if (candidate.state() == TrackState::seen)
                candidate.evidence += std::log(std::max(step.missChance, leastLapseChance));
            candidate.miss(step);
            // Among many newcomers, one of them would soon be taken for it.
            if (candidate.framesAbsent() > step.hiddenFrames ||
                candidate.evidence + logOddsOf(candidate.shown()) < keepingEvidence) {
                priors.learnFromEnded(candidate.framesSeen());
                continue;
            }
        }
        if (kept != i) candidates_[kept] = candidate;
        lastSeen_[kept++] = trail;
    }
    candidates_.erase(candidates_.begin() + kept, candidates_.end());
    lastSeen_.resize(kept);
}

void Candidates::takeUpNewcomers(const Association& association, const TrackStep& step) {
    newcomers_.clear();
    for (std::uint32_t blob = 0; blob < step.blobs.size(); ++blob)
        if (trails_[blob].blob == noIndex && association.owner(blob) == noIndex) newcomers_.push_back(blob);
    newcomerCount_ = newcomers_.size();
    if (step.confirmFrames > 0 && newcomers_.size() > mostNewCandidates) {
        std::ranges::nth_element(newcomers_, newcomers_.begin() + mostNewCandidates, std::greater(),
                                 [&](std::uint32_t blob) { return step.blobs[blob].area; });
        newcomers_.resize(mostNewCandidates);
        std::ranges::sort(newcomers_);
    }
    for (const std::uint32_t blob : newcomers_) {
        const Subject newcomer(step.blobs[blob], blob, step);
        if (isProven(newcomer, step)) {
            proven_.push_back(newcomer);
        } else {
            candidates_.push_back(newcomer);
            lastSeen_.push_back({blob, 0});
        }
    }
}

}  // namespace blobscope
