#pragma once

#include <array>
#include <string_view>

#include "core/blob.hpp"

namespace blobscope {

// As files spell them, in the order of TrackState.
constexpr std::array<std::string_view, 3> trackStateNames{"seen", "merged", "predicted"};

constexpr std::string_view spellingOf(TrackState state) {
    return trackStateNames[static_cast<std::size_t>(state)];
}

}  // namespace blobscope
