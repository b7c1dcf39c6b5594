#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/blob.hpp"
#include "settings/calibration_settings.hpp"

namespace blobscope {

struct ZoneState {
    std::string name;
    std::vector<TrackId> inside;   // each list by rising id
    std::vector<TrackId> entered;  // in the last update
    std::vector<TrackId> left;
    std::int64_t entries = 0;  // since the zone got its name
};

// Follows which tracks are in which zones. A track enters when its centre does, and leaves when that is
// clearly outside, so that one which trembles on the border enters once. One thread at a time.
class ZoneCounter {
public:
    // `tracks` are by rising id. The states are in the order of the zones.
    const std::vector<ZoneState>& update(std::span<const Zone> zones, std::span<const Track> tracks,
                                         Size picture);

private:
    void followNames(std::span<const Zone> zones);

    std::vector<ZoneState> states_;
};

}  // namespace blobscope
