#pragma once

#include <gmock/gmock.h>

#include <cmath>

#include "track/painted_frame.hpp"
#include "track/tracker.hpp"

namespace blobscope {

inline double distance(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

// A tracker that is shown painted frames.
struct Scenario {
    void show(const std::vector<Figure>& figures, int frames = 1) {
        const PaintedFrame frame(figures, size);
        for (int i = 0; i < frames; ++i) {
            time += period;
            tracker.update(frame.at(time), settings, tracks, blobIds);
        }
    }

    std::vector<TrackId> ids() const {
        std::vector<TrackId> all(tracks.size());
        std::ranges::transform(tracks, all.begin(), &Track::id);
        return all;
    }

    TrackId idAt(Vec2 place) const {
        return std::ranges::min(tracks, {}, [&](const Track& track) { return distance(track.center, place); })
            .id;
    }

    Size size{320, 240};
    Time period = fromSeconds(1.0 / 30);
    Time time{};
    TrackSettings settings;
    Tracker tracker;
    std::vector<Track> tracks;
    std::vector<TrackId> blobIds;
};

}  // namespace blobscope
