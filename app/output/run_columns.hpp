#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/blob.hpp"
#include "output/number_stream.hpp"

namespace blobscope {

// Runs in raster order, to and from four columns of numbers. One thread at a time.
class RunColumns {
public:
    void add(NumberPacker& numbers, std::span<const Run> runs, Size picture);
    // Throws a StorageError unless they fit the picture, name one of the `blobs` and do not overlap.
    void read(NumberUnpacker& numbers, std::size_t count, Size picture, std::size_t blobs,
              std::vector<Run>& runs);

private:
    std::vector<Run> stored_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace blobscope
