#include "media/orientation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include "media/ffmpeg.hpp"

namespace blobscope {
namespace {

// A stored (x, y) is shown at (m[0] x + m[3] y, m[1] x + m[4] y).
using DisplayMatrix = std::array<std::int32_t, 9>;

using ByteLanes = std::uint8_t __attribute__((vector_size(16)));
using WordLanes = std::uint16_t __attribute__((vector_size(16)));

void interleave(ByteLanes a, ByteLanes b, ByteLanes* out) {
    out[0] = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    out[1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

void interleave(WordLanes a, WordLanes b, WordLanes* out) {
    out[0] = __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
    out[1] = __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

// Interleaving the upper half with the lower, log2(Side) times over, transposes a square.
template <typename Lanes, std::size_t Side>
void transposeTile(std::array<Lanes, Side>& tile) {
#pragma GCC unroll 4
    for (std::size_t round = 1; round < Side; round *= 2) {
        std::array<Lanes, Side> mixed;
        for (std::size_t i = 0; i < Side / 2; ++i) interleave(tile[i], tile[i + Side / 2], &mixed[2 * i]);
        tile = mixed;
    }
}

// Stored rows wait in a band that fits the cache, and leave it as columns.
template <typename Lanes, int Side>
void fillTransposed(const Plane& plane, Size stored, bool mirrorX, const RowWriter& writeRow) {
    constexpr int bandRows = 4 * Side;  // a cache line of each upright row
    const int tilesAcross = (stored.width + Side - 1) / Side;
    std::vector<Lanes> band(static_cast<std::size_t>(tilesAcross) * bandRows);
    for (int first = 0; first < stored.height; first += bandRows) {
        const int rows = std::min(bandRows, stored.height - first);
        for (int row = 0; row < rows; ++row) {
            const int y = mirrorX ? stored.height - 1 - first - row : first + row;
            writeRow(y, reinterpret_cast<std::uint8_t*>(&band[row * tilesAcross]));
        }
        for (int across = 0; across < tilesAcross; ++across) {
            const int columns = std::min(Side, stored.width - across * Side);
            for (int row = 0; row < rows; row += Side) {
                std::array<Lanes, Side> tile;
                for (int i = 0; i < Side; ++i) tile[i] = band[(row + i) * tilesAcross + across];
                transposeTile(tile);
                std::uint8_t* out =
                    plane.top + across * Side * plane.stride + (first + row) / Side * sizeof(Lanes);
                for (int i = 0; i < columns; ++i)
                    std::memcpy(out + i * plane.stride, &tile[i], sizeof(Lanes));
            }
        }
    }
}

template <typename Pixel>
void mirrorRow(std::uint8_t* row, int width) {
    auto* pixels = reinterpret_cast<Pixel*>(row);
    std::reverse(pixels, pixels + width);
}

}  // namespace

Orientation orientationOf(const AVFrame& frame) {
    const AVFrameSideData* data = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
    DisplayMatrix m{};
    if (!data || data->size < sizeof m) return {};
    std::memcpy(m.data(), data->data, sizeof m);
    if (std::fabs(m[1]) > std::fabs(m[0]))
        return {.transpose = true, .mirrorX = m[3] < 0, .mirrorY = m[1] < 0};
    return {.mirrorX = m[0] < 0, .mirrorY = m[4] < 0};
}

void setOrientation(AVFrame& frame, Orientation orientation) {
    constexpr int one = 1 << 16;
    DisplayMatrix m{};
    m[orientation.transpose ? 3 : 0] = orientation.mirrorX ? -one : one;
    m[orientation.transpose ? 1 : 4] = orientation.mirrorY ? -one : one;
    av_frame_remove_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
    AVFrameSideData* data = av_frame_new_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX, sizeof m);
    if (!data) throw std::bad_alloc();
    std::memcpy(data->data, m.data(), sizeof m);
}

void fillUpright(const Plane& plane, Size stored, Orientation orientation, const RowWriter& writeRow) {
    Plane target = plane;
    if (orientation.mirrorY) {
        target.top += (orientation.apply(stored).height - 1) * plane.stride;
        target.stride = -plane.stride;
    }
    if (orientation.transpose) {
        const auto fill = plane.wide ? fillTransposed<WordLanes, 8> : fillTransposed<ByteLanes, 16>;
        fill(target, stored, orientation.mirrorX, writeRow);
        return;
    }
    const auto mirror = plane.wide ? mirrorRow<std::uint16_t> : mirrorRow<std::uint8_t>;
    for (int y = 0; y < stored.height; ++y) {
        std::uint8_t* row = target.top + y * target.stride;
        writeRow(y, row);
        if (orientation.mirrorX) mirror(row, stored.width);
    }
}

}  // namespace blobscope
