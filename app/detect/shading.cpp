#include "detect/shading.hpp"

#include <algorithm>
#include <cmath>

namespace blobscope {
namespace {

constexpr double shadingSamples = 100;  // of a large blob, at least
constexpr std::uint32_t stepsPerLevel = 257;
constexpr std::uint32_t greyChroma = 128;

}  // namespace

void ShadingMeter::measure(const Frame& picture, bool color, std::span<const Blob> blobs,
                           std::span<const Run> runs, std::vector<Shading>& shadings) {
    tallies_.clear();
    for (const Blob& blob : blobs)
        tallies_.push_back({.stride = std::max(static_cast<int>(std::sqrt(blob.area / shadingSamples)), 1)});

    for (const Run& run : runs) {
        Tally& tally = tallies_[run.blob];
        const Box& box = blobs[run.blob].box;
        const int row = run.y - box.top;
        if (row % tally.stride != 0) continue;
        Band& band = tally.bands[(6 * row + 3) / (2 * box.height)];
        const std::uint8_t* chroma = color && picture.layout.color ? picture.chromaRow(run.y / 2) : nullptr;
        const int length = static_cast<int>(run.length);
        for (int x = run.x + (length - 1) % tally.stride / 2; x < run.x + length; x += tally.stride) {
            const std::uint32_t luma = picture.layout.deep ? picture.lumaRow<std::uint16_t>(run.y)[x]
                                                           : stepsPerLevel * picture.lumaRow(run.y)[x];
            ++band.count;
            band.sums[0] += luma;
            band.sums[1] += stepsPerLevel * (chroma ? chroma[x & ~1] : greyChroma);
            band.sums[2] += stepsPerLevel * (chroma ? chroma[x | 1] : greyChroma);
            tally.lumaSquares += std::uint64_t{luma} * luma;
        }
    }
    shadings.resize(blobs.size());
    std::ranges::transform(tallies_, shadings.begin(), shadingOf);
}

Shading ShadingMeter::shadingOf(const Tally& tally) {
    Band whole;
    for (const Band& band : tally.bands) {
        whole.count += band.count;
        std::ranges::transform(whole.sums, band.sums, whole.sums.begin(), std::plus());
    }
    Shading shading{};
    auto* next = shading.begin();
    for (const Band& band : tally.bands) {
        const Band& read = band.count > 0 ? band : whole;  // a blob may have fewer rows than bands
        for (const std::uint64_t sum : read.sums) *next++ = static_cast<std::uint16_t>(sum / read.count);
    }
    const double mean = static_cast<double>(whole.sums[0]) / whole.count;
    const double variance = static_cast<double>(tally.lumaSquares) / whole.count - mean * mean;
    *next = static_cast<std::uint16_t>(std::sqrt(std::max(variance, 0.0)));
    return shading;
}

}  // namespace blobscope
