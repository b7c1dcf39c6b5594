#pragma once

#include <optional>
#include <vector>

#include "track/association.hpp"
#include "track/merge_fit.hpp"

namespace blobscope {

// Identities over time. It is causal, reads no clock, and uses no id twice. One thread at a time.
class Tracker {
public:
    // Moves on by one frame. Fills the reported tracks by rising id, and each blob's oldest track or 0.
    // A new picture size, or a time that runs backwards, resets it.
    void update(const Observation& observation, const TrackSettings& settings, std::vector<Track>& tracks,
                std::vector<TrackId>& blobIds);

    // The same for the last frame seen with other settings, changing nothing.
    void preview(const Observation& observation, const TrackSettings& settings, std::vector<Track>& tracks,
                 std::vector<TrackId>& blobIds) const;

    // Ends every track, after a seek, a loop or a lost source.
    void reset();

private:
    TrackStep beginStep(const Observation& observation, const TrackSettings& settings);
    void followSubjects(const TrackStep& step);
    void endSubjects(const TrackStep& step, std::vector<TrackId>& blobIds);
    void takeAverages(Size picture);
    void followMerged(std::uint32_t blob, const TrackStep& step);
    void followCandidates(const TrackStep& step, std::vector<TrackId>& blobIds);
    void listNewcomers(const TrackStep& step, std::size_t most);
    bool isProven(const Subject& candidate, const TrackStep& step) const;
    TrackId confirm(const Subject& candidate, const TrackStep& step);

    std::vector<Subject> subjects_;    // confirmed, by rising id
    std::vector<Subject> candidates_;  // not reported yet
    TrackId lastId_ = 0;
    std::optional<Time> lastTime_;
    Size size_;
    double newcomerRate_ = 0;  // blobs a frame that belong to no track
    double usualArea_ = 0;
    bool anyHidden_ = false;
    Vec2 flow_;  // the velocity that the subjects have in common, as in a stream or on a belt

    // Kept between frames only for their memory.
    RunIndex runIndex_;
    Association association_;
    MergeFit mergeFit_;
    std::vector<Subject*> group_;
    std::vector<Member> members_;
    std::vector<bool> taken_;
    std::vector<std::uint32_t> newcomers_;
};

}  // namespace blobscope
