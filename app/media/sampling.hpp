#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

// How many frames Source::sample() gives at most: fewer of large ones, to bound its memory.
inline int sampleCount(Size size) {
    constexpr std::size_t pixelBudget = 125'000'000;
    return static_cast<int>(std::clamp<std::size_t>(pixelBudget / size.area(), 5, 21));
}

// The middles of at most `count` equal parts of [0, length).
inline std::vector<std::int64_t> spreadOver(std::int64_t length, std::int64_t count) {
    count = std::min(count, length);
    std::vector<std::int64_t> places;
    places.reserve(count);
    for (std::int64_t part = 0; part < count; ++part) places.push_back((2 * part + 1) * length / (2 * count));
    return places;
}

}  // namespace blobscope
