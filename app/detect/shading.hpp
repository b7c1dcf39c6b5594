#pragma once

#include <span>
#include <vector>

#include "core/blob.hpp"
#include "core/frame.hpp"

namespace blobscope {

// Measures each blob's shading from a few hundred of its pixels. One thread at a time.
class ShadingMeter {
public:
    // Without `color`, the picture counts as grey even if it has chroma.
    void measure(const Frame& picture, bool color, std::span<const Blob> blobs, std::span<const Run> runs,
                 std::vector<Shading>& shadings);

private:
    struct Band {
        std::uint32_t count = 0;
        std::array<std::uint64_t, 3> sums{};
    };
    struct Tally {
        int stride = 1;  // between the rows and the columns that are read
        std::array<Band, 3> bands;
        std::uint64_t lumaSquares = 0;
    };

    static Shading shadingOf(const Tally& tally);

    std::vector<Tally> tallies_;
};

}  // namespace blobscope
