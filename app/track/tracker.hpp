#pragma once

#include <vector>

#include "track/linker.hpp"
#include "track/reporter.hpp"

namespace blobscope {

// Identities as each frame comes. It is causal, reads no clock, and uses no id twice. One thread at a time.
class Tracker {
public:
    // Moves on by one frame. Fills the reported tracks by rising id, and each blob's oldest track or 0.
    // A new picture size, or a time that runs backwards, resets it.
    void update(const Observation& observation, const TrackSettings& settings, std::vector<Track>& tracks,
                std::vector<TrackId>& blobIds);

    // The same for the last frame seen with other settings, changing nothing.
    void preview(const Observation& observation, const TrackSettings& settings, std::vector<Track>& tracks,
                 std::vector<TrackId>& blobIds) const;

    // The settings of the last frame that was tracked, with what each `auto` chose.
    const TrackSettings& inForce() const { return linker_.inForce(); }

    // Ends every track, after a seek, a loop or a lost source.
    void reset();

private:
    Linker linker_;
    Reporter reporter_;
};

}  // namespace blobscope
