#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

// Statistics of a stream, which start from a guess and forget the distant past.
namespace blobscope {

class RunningMean {
public:
    // The guess counts as `weight` values, and all that is remembered as at most `memory`.
    RunningMean(double guess, double weight, double memory)
        : mean_(guess), weight_(weight), memory_(memory) {}

    void add(double value) { addSum(value, 1); }
    void addSum(double sum, double count) {
        if (count <= 0) return;
        mean_ = (mean_ * weight_ + sum) / (weight_ + count);
        weight_ = std::min(weight_ + count, memory_);
    }

    double operator*() const { return mean_; }

private:
    double mean_;
    double weight_;
    double memory_;
};

// The latest values, for their quantiles.
template <std::size_t Capacity>
class Recent {
public:
    void add(double value) { values_[added_++ % Capacity] = static_cast<float>(value); }
    std::size_t size() const { return std::min(added_, Capacity); }
    // The quantile of none is 0.
    double quantile(double share) const {
        std::array<float, Capacity> sorted = values_;
        auto* const wanted = sorted.begin() + static_cast<std::ptrdiff_t>(share * size());
        std::nth_element(sorted.begin(), wanted, sorted.begin() + size());
        return *wanted;
    }
    // The median of what `measure` makes of each value.
    template <typename Measure>
    double medianOf(Measure measure) const {
        Recent measured;
        for (std::size_t i = 0; i < size(); ++i) measured.add(measure(values_[i]));
        return measured.quantile(0.5);
    }

private:
    std::array<float, Capacity> values_{};
    std::size_t added_ = 0;
};

}  // namespace blobscope
