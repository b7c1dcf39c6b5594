#pragma once

#include <vector>

#include "track/association.hpp"

namespace blobscope {

// Follows the blobs that belong to no subject, until they prove to be one or are gone. One thread at a time.
class Candidates {
public:
    static constexpr double provingEvidence = 5;  // log odds against a chain of chance blobs

    // Moves on by one frame, after the `subjects` have. Returns those that are now proven.
    std::span<const Subject> update(std::span<const Subject> subjects, Association& association,
                                    Priors& priors, const TrackStep& step);
    void clear();

    // Of the last frame: the blobs that nothing had foreseen, and each blob's trail.
    std::size_t newcomers() const { return newcomerCount_; }
    const std::vector<Trail>& trails() const { return trails_; }

private:
    void follow(Association& association, Priors& priors, const TrackStep& step);
    void takeUpNewcomers(const Association& association, const TrackStep& step);
    bool isProven(const Subject& candidate, const TrackStep& step) const;

    std::vector<Subject> candidates_;
    std::vector<Trail> lastSeen_;  // for each candidate
    std::vector<Trail> trails_;
    std::vector<Subject> proven_;
    std::vector<std::uint32_t> newcomers_;
    std::size_t newcomerCount_ = 0;
    double subjectsArea_ = 0;  // their mean
    bool anyHidden_ = false;
};

}  // namespace blobscope
