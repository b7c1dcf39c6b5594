#include "geometry/zones.hpp"

#include <algorithm>
#include <iterator>

#include "geometry/polygons.hpp"

namespace blobscope {
namespace {

constexpr double leaveMargin = 0.005;  // of the picture's height

void updateZone(ZoneState& state, Polygon polygon, std::span<const Track> tracks, Size picture) {
    for (Vec2& corner : polygon) corner = toPixels(corner, picture);
    std::vector<TrackId> inside;
    state.entered.clear();
    for (const Track& track : tracks) {
        const bool wasInside = std::ranges::binary_search(state.inside, track.id);
        if (isInside(track.center, polygon) ||
            (wasInside && distanceToBorder(track.center, polygon) < leaveMargin * picture.height)) {
            inside.push_back(track.id);
            if (!wasInside) state.entered.push_back(track.id);
        }
    }
    state.left.clear();
    std::ranges::set_difference(state.inside, inside, std::back_inserter(state.left));
    state.entries += std::ssize(state.entered);
    state.inside = std::move(inside);
}

}  // namespace

const std::vector<ZoneState>& ZoneCounter::update(std::span<const Zone> zones, std::span<const Track> tracks,
                                                  Size picture) {
    followNames(zones);
    for (std::size_t i = 0; i < zones.size(); ++i) updateZone(states_[i], zones[i].polygon, tracks, picture);
    return states_;
}

// A zone keeps its counts when it is reshaped, or when others come and go.
void ZoneCounter::followNames(std::span<const Zone> zones) {
    if (std::ranges::equal(zones, states_, {}, &Zone::name, &ZoneState::name)) return;
    std::vector<ZoneState> states;
    for (const Zone& zone : zones) {
        const auto known = std::ranges::find(states_, zone.name, &ZoneState::name);
        states.push_back(known == states_.end() ? ZoneState{.name = zone.name} : *known);
    }
    states_ = std::move(states);
}

}  // namespace blobscope
