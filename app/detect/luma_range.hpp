#pragma once

#include <algorithm>

#include "detect/detection.hpp"
#include "detect/signal.hpp"

namespace blobscope {

// For deep frames whose lumas span `used`: that range if it is too narrow to see, or else the whole one.
inline LumaRange rangeToShow(LumaRange used) {
    if (used.white - used.black > 64) return {};
    return {used.black, std::max(used.white, used.black + 32 / stepsPerLuma)};
}

}  // namespace blobscope
