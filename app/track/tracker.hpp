#pragma once

#include <span>
#include <vector>

#include "core/blob.hpp"
#include "settings/track_settings.hpp"

namespace blobscope {

// One frame's blobs, as the tracker sees them.
struct Observation {
    Time time{};
    Size size;
    std::span<const Blob> blobs;
    std::span<const Run> runs;  // the blobs' pixels; not needed while tracking is off
};

// Identities over time. It is causal, reads no clock, and uses no id twice. One thread at a time.
class Tracker {
public:
    // Moves on by one frame. Fills the reported tracks by rising id, and each blob's oldest track or 0.
    void update(const Observation& observation, const TrackSettings& settings, std::vector<Track>& tracks,
                std::vector<TrackId>& blobIds);

    // The same for the last frame seen with other settings, changing nothing.
    void preview(const Observation& observation, const TrackSettings& settings, std::vector<Track>& tracks,
                 std::vector<TrackId>& blobIds) const;

    // Ends every track, after a seek, a loop or a lost source.
    void reset();
};

}  // namespace blobscope
