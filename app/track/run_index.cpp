#include "track/run_index.hpp"

#include <numeric>

namespace blobscope {

void RunIndex::build(std::span<const Run> runs, int height) {
    runs_ = runs;
    height_ = height;
    rowStarts_.clear();
}

void RunIndex::indexRows() const {
    rowStarts_.assign(height_ + 1, 0);
    for (std::uint32_t i = 0; i < runs_.size(); ++i) rowStarts_[runs_[i].y + 1] = i + 1;
    std::partial_sum(rowStarts_.begin(), rowStarts_.end(), rowStarts_.begin(), std::ranges::max);
}

std::span<const Run> RunIndex::at(int y, Interval interval) const {
    if (rowStarts_.empty()) indexRows();
    const auto end = runs_.begin() + rowStarts_[y + 1];
    const auto first = std::partition_point(runs_.begin() + rowStarts_[y], end, [&](const Run& run) {
        return intervalOf(run).to < interval.from;
    });
    return {first,
            std::find_if(first, end, [&](const Run& run) { return intervalOf(run).from > interval.to; })};
}

}  // namespace blobscope
