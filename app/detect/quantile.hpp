#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace blobscope {

// The value with this share of the others below it; 0 if there are none.
inline float quantile(std::vector<float> values, double share) {
    if (values.empty()) return 0;
    const auto rank = std::min(static_cast<std::size_t>(share * values.size()), values.size() - 1);
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
    return values[rank];
}

inline float median(std::vector<float> values) {
    return quantile(std::move(values), 0.5);
}

}  // namespace blobscope
