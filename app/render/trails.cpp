#include "render/trails.hpp"

namespace blobscope {
namespace {

constexpr std::size_t trailPointBudget = 1 << 20;  // for all tracks together
constexpr std::size_t longestTrail = 1 << 15;

// Drops every other point of the older half, where detail matters least.
void thinTrail(std::vector<TrailPoint>& points) {
    const std::size_t kept = points.size() / 4;
    for (std::size_t index = 1; index < kept; ++index) points[index] = points[2 * index];
    points.erase(points.begin() + kept, points.begin() + 2 * kept);
}

void extendTrail(std::vector<TrailPoint>& points, const Track& track, Time now, std::size_t limit) {
    // Without tracking, an id names another blob in each frame.
    if (!points.empty() && points.back().time < now - track.age) points.clear();
    while (!points.empty() && points.back().time >= now) points.pop_back();
    while (points.size() >= limit) thinTrail(points);
    points.push_back({now, track.center});
}

}  // namespace

void Trails::extend(const FrameResult& result) {
    const std::span<const Track> tracks = decorated(result.tracks);
    const std::size_t limit = std::min(trailPointBudget / (tracks.size() + 1), longestTrail);
    next_.clear();
    auto known = trails_.begin();
    for (const Track& track : tracks) {
        while (known != trails_.end() && known->id < track.id) ++known;
        const bool continues = known != trails_.end() && known->id == track.id;
        next_.push_back(continues ? std::move(*known++) : Trail{track.id});
        extendTrail(next_.back().points, track, result.time, limit);
    }
    trails_.swap(next_);
}

std::span<const TrailPoint> Trails::of(TrackId id) const {
    const auto trail = std::ranges::lower_bound(trails_, id, {}, &Trail::id);
    if (trail == trails_.end() || trail->id != id) return {};
    return trail->points;
}

}  // namespace blobscope
