#pragma once

#include <optional>
#include <vector>

#include "track/candidates.hpp"
#include "track/frame_period.hpp"
#include "track/merge_fit.hpp"

namespace blobscope {

// Follows every subject from frame to frame, by the past alone. One thread at a time.
class Linker {
public:
    // Whether the observation goes on from the last. A new size or an earlier time starts afresh.
    bool follows(const Observation& observation) const;
    // Moves on by one frame. `counted` are the subjects that make up a known number, by rising serial.
    const Sightings& update(const Observation& observation, const TrackSettings& settings,
                            std::span<const Serial> counted);
    // Ends every track.
    void reset();

    // For each blob of the last frame.
    const std::vector<Trail>& trails() const { return candidates_.trails(); }
    const Priors& priors() const { return priors_; }
    const TrackSettings& inForce() const { return inForce_; }
    double framePeriod() const { return period_.seconds(); }
    double elapsedFrames() const { return elapsedFrames_; }

private:
    void followSubjects(const TrackStep& step);
    void followMerged(std::uint32_t blob, const TrackStep& step);
    void see(Subject& subject, const Blob& shape, std::uint32_t blob, bool sample, const TrackStep& step);
    void fusePieces(std::span<const Serial> counted, const TrackStep& step);
    void fuse(std::uint32_t piece, Subject& whole, const TrackStep& step);
    void splitClumps(const TrackStep& step);
    void learnFromSubjects();
    Subject* findStowaway(const Subject& candidate, const TrackStep& step);
    void confirm(const Subject& candidate, const TrackStep& step);
    void endSubjects(std::span<const Serial> counted, const TrackStep& step);

    std::vector<Subject> subjects_;  // by rising serial
    Candidates candidates_;
    // The last that was given up in mid-picture. If it comes back, subjects hide for longer than was thought.
    std::optional<Subject> givenUp_;
    Priors priors_;
    TrackSettings inForce_;
    FramePeriod period_;
    Serial lastSerial_ = 0;
    std::optional<Time> lastTime_;
    Size size_;
    double elapsedFrames_ = 0;
    double unforeseen_ = 0;    // subjects in this frame
    std::size_t sampled_ = 0;  // subjects so far, for the usual shape

    // Kept between frames only for their memory.
    Sightings sightings_;
    RunIndex runIndex_;
    Association association_;
    MergeFit mergeFit_;
    std::vector<Subject*> group_;
    std::vector<Member> members_;
    std::vector<const Appearance*> others_;
    std::vector<bool> fused_;  // for each subject that was linked
};

}  // namespace blobscope
