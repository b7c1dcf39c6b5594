#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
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

// A quantile of what `measure` gives for a few hundred of the items, which is quick and nearly as good.
template <typename Items, typename Measure = std::identity>
float roughQuantile(const Items& items, double share, Measure measure = {}) {
    const std::size_t step = items.size() / 256 | 1;  // odd, so that it does not lock on to rows
    std::vector<float> values;
    values.reserve(items.size() / step + 1);
    for (std::size_t i = 0; i < items.size(); i += step) values.push_back(std::invoke(measure, items[i]));
    return quantile(std::move(values), share);
}

template <typename Items, typename Measure = std::identity>
float roughMedian(const Items& items, Measure measure = {}) {
    return roughQuantile(items, 0.5, measure);
}

}  // namespace blobscope
