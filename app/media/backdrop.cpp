// Goal: transparent parts are ground, whatever colour the file hides in them.
// Method: shapes get black or white behind them, whichever they differ from more, or grey if that would
// swallow some. A scene that is merely masked at its edges gets its own usual luma there, since a contrasting
// mask would be a blob.
#include "media/backdrop.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

namespace blobscope {
namespace {

template <typename Sample>
bool isAll(const Frame& frame, Sample value) {
    for (int y = 0; y < frame.layout.size.height; ++y) {
        Sample differences = 0;
        for (const Sample sample : std::span(frame.lumaRow<Sample>(y), frame.layout.size.width))
            differences |= sample ^ value;
        if (differences != 0) return false;
    }
    return true;
}

template <typename Sample>
void blend(const Frame& picture, const Frame& alpha, int backdrop) {
    constexpr std::uint32_t opaque = std::numeric_limits<Sample>::max();
    if (isAll<Sample>(alpha, opaque)) return;
    // Screen recorders leave the fourth channel at 0, and do not mean it.
    if (isAll<Sample>(alpha, 0) && !isAll(picture, *picture.lumaRow<Sample>(0))) return;

    const auto mix = [](std::uint32_t front, std::uint32_t back, std::uint32_t cover) {
        return (front * cover + back * (opaque - cover) + opaque / 2) / opaque;
    };
    const Size size = picture.layout.size;
    for (int y = 0; y < size.height; ++y) {
        const Sample* cover = alpha.lumaRow<Sample>(y);
        auto* luma = picture.lumaRow<Sample>(y);
        for (int x = 0; x < size.width; ++x) luma[x] = mix(luma[x], backdrop * (opaque / 255), cover[x]);
        if (!picture.layout.color || y % 2 != 0) continue;
        std::uint8_t* chroma = picture.chromaRow(y / 2);
        for (int x = 0; x < 2 * picture.layout.chromaSize().width; ++x)
            chroma[x] = mix(chroma[x], 128, cover[x & ~1]);
    }
}

// The share of the shapes' outlines that would not show against this backdrop.
double hiddenShare(const Frame& picture, const Frame& alpha, int backdrop) {
    constexpr int leastContrast = 32;
    double outline = 0;
    double hidden = 0;
    for (int y = 0; y < picture.layout.size.height; ++y) {
        for (int x = 1; x < picture.layout.size.width; ++x) {
            const bool covered = alpha.lumaAt(x, y) >= 128;
            if (covered == (alpha.lumaAt(x - 1, y) >= 128)) continue;
            ++outline;
            if (std::abs(picture.lumaAt(covered ? x : x - 1, y) - backdrop) < leastContrast) ++hidden;
        }
    }
    return hidden / std::max(outline, 1.0);
}

}  // namespace

int chooseBackdrop(const Frame& picture, const Frame& alpha) {
    const Size size = picture.layout.size;
    std::array<std::size_t, 256> visibleUpTo{};  // pixels, for each luma
    std::size_t opaque = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (alpha.lumaAt(x, y) > 0) ++visibleUpTo[static_cast<std::size_t>(picture.lumaAt(x, y))];
            if (alpha.lumaAt(x, y) == 255) ++opaque;
        }
    }
    std::partial_sum(visibleUpTo.begin(), visibleUpTo.end(), visibleUpTo.begin());
    const std::size_t visible = visibleUpTo.back();
    if (visible == 0) return neutralBackdrop;
    const auto lumaOfRank = [&](std::size_t rank) {
        return static_cast<int>(std::ranges::upper_bound(visibleUpTo, rank) - visibleUpTo.begin());
    };

    constexpr int leastContrast = 16;
    const bool holdsScene =
        opaque > size.area() / 2 && lumaOfRank(visible - 1) - lumaOfRank(0) >= leastContrast;
    const int median = lumaOfRank(visible / 2);
    if (holdsScene) return median;
    const int opposite = median < 128 ? 255 : 0;
    constexpr double negligible = 0.02;
    const bool swallows =
        hiddenShare(picture, alpha, opposite) > hiddenShare(picture, alpha, neutralBackdrop) + negligible;
    return swallows ? neutralBackdrop : opposite;
}

void layOverBackdrop(const Frame& picture, const Frame& alpha, int backdrop) {
    (picture.layout.deep ? blend<std::uint16_t> : blend<std::uint8_t>)(picture, alpha, backdrop);
}

}  // namespace blobscope
