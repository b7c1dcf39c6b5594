#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/frame_result.hpp"

namespace blobscope {

// The first tracks or outlines, which get lines and labels. More would only hide each other.
template <typename Item>
std::span<const Item> decorated(const std::vector<Item>& items) {
    return std::span(items).first(std::min<std::size_t>(items.size(), 10'000));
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
