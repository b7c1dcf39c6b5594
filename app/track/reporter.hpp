#pragma once

#include <vector>

#include "settings/track_settings.hpp"
#include "track/observation.hpp"
#include "track/selection.hpp"

namespace blobscope {

// Turns each frame's sightings into the rows that users get. It uses no id twice. One thread at a time.
class Reporter {
public:
    // Fills the tracks by rising id, and each blob's oldest track or 0. `framePeriod` is in seconds.
    void report(const Sightings& sightings, Time time, double framePeriod, const TrackSettings& settings,
                std::vector<Track>& tracks, std::vector<TrackId>& blobIds);
    void foresee(std::span<const Career> careers, int count) { selection_.foresee(careers, count); }
    // Ends every track.
    void reset();

    // The subjects that make up a known number, by rising serial.
    std::span<const Serial> counted() const { return selection_.chosen(); }

private:
    struct Entry {
        double nextHeading(const Sighting& sighting, const Ellipse& ellipse, double frames);
        Vec2 nextSmoothed(const Track& track, double smoothing, double seconds);

        Serial serial;
        TrackId id;
        Time born;
        Vec2 forwards;
        Vec2 smoothed;
        double progress = 0;  // recent travel along `forwards`, in pixels
    };

    Selection selection_;
    std::vector<Entry> entries_;  // by rising serial
    std::vector<Entry> next_;
    TrackId lastId_ = 0;
    Time lastTime_{};
};

// With tracking off: each blob is a row, and ids count from 1.
void numberBlobs(std::span<const Blob> blobs, std::vector<Track>& tracks, std::vector<TrackId>& blobIds);

}  // namespace blobscope
