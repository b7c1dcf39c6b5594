#pragma once

#include <cstdint>

#include "core/blob.hpp"

namespace blobscope {

// Sums over a blob's pixels, as in kernels/sums.cl.
struct BlobSums {
    std::uint64_t x, y, xx, xy, yy, luma;
    std::uint32_t area;
    std::uint32_t left, top, right, bottom;  // inclusive
    std::uint32_t firstPart;
};

// The sums stay below 2^53, so the moments of a symmetric shape cancel exactly and its angle is steady.
inline Blob toBlob(const BlobSums& sums, bool deep) {
    const auto real = [](std::uint64_t sum) { return static_cast<double>(static_cast<std::int64_t>(sum)); };
    const double area = sums.area;
    const double share = 1 / area;
    const Vec2 center{real(sums.x) / area, real(sums.y) / area};
    constexpr double ofOnePixel = 1.0 / 12;
    return {
        .center = center,
        .box = {static_cast<int>(sums.left), static_cast<int>(sums.top),
                static_cast<int>(sums.right - sums.left + 1), static_cast<int>(sums.bottom - sums.top + 1)},
        .spread = {(real(sums.xx) - real(sums.x) * center.x) * share + ofOnePixel,
                   (real(sums.xy) - real(sums.x) * center.y) * share,
                   (real(sums.yy) - real(sums.y) * center.y) * share + ofOnePixel},
        .area = sums.area,
        .meanLuma = static_cast<float>(real(sums.luma) * share * (deep ? 1.0 / 257 : 1.0))};
}

}  // namespace blobscope
