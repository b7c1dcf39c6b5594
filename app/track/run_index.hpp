#pragma once

#include <span>
#include <vector>

#include "track/shape.hpp"

namespace blobscope {

// Finds a frame's runs by place. One thread at a time.
class RunIndex {
public:
    // The runs must outlive the calls of at().
    void build(std::span<const Run> runs, int height);

    // The runs of row y that reach into the interval.
    std::span<const Run> at(int y, Interval interval) const;

private:
    void indexRows() const;

    std::span<const Run> runs_;
    int height_ = 0;
    mutable std::vector<std::uint32_t> rowStarts_;  // made at the first search, since many frames have none
};

}  // namespace blobscope
