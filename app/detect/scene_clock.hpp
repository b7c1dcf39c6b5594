#pragma once

#include <optional>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

// The time by which the detector learns. In ordinary video it is the source's. A time-lapse or a high-speed
// film was shot so that its subjects move at an ordinary pace when it is played, so it counts as played.
class SceneClock {
public:
    struct Step {
        double seconds = 0;  // since the frame before
        double pace = 1;     // this clock's seconds in one of the source's
    };

    // For each frame in turn.
    Step advanceTo(Time sourceTime);

private:
    std::optional<Time> last_;
    std::vector<float> periods_;  // the latest
};

}  // namespace blobscope
