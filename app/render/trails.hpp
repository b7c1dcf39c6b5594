#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/frame_result.hpp"

namespace blobscope {

// Past this many, more boxes and trails would only hide each other.
constexpr std::size_t maxDecoratedTracks = 10'000;

// The oldest tracks, which get boxes, labels and trails.
inline std::span<const Track> decoratedTracks(const FrameResult& result) {
    return std::span(result.tracks).first(std::min(result.tracks.size(), maxDecoratedTracks));
}

struct TrailPoint {
    Time time{};
    Vec2 place;
};

// Where each living track has been, in bounded memory.
class Trails {
public:
    // The same frame may come again, with other results.
    void extend(const FrameResult& result);
    void clear() { trails_.clear(); }

    // Oldest first. It ends at the track's present place.
    std::span<const TrailPoint> of(TrackId id) const;

private:
    struct Trail {
        TrackId id = 0;
        std::vector<TrailPoint> points;
    };

    std::vector<Trail> trails_;  // by rising id
    std::vector<Trail> next_;
};

}  // namespace blobscope
