// Goal: the slope and curvature of a smoothed spot at any place between pixels, free of its ground.
// Method: eight blocks on the patch's border give the ground's plane and noise, by medians, so that a
// neighbour in one block does no harm. The window is (1 - u^2)^3 along each axis: as smooth as a Gaussian of
// a third of its half-width, so that no sub-pixel is favoured, but it ends, and it needs no exponential.

#include "detect/spot_patch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace blobscope {
namespace {

// Columns are taken this many at a time, which compilers turn into vector instructions.
constexpr int tapLanes = 4;
using TapLanes = std::array<float, tapLanes>;

// The deviation of rounding to whole steps.
constexpr double roundingNoise = 0.29;

// A window's weights along one axis, and their derivatives by its place. Zeros fill the last lanes.
struct Taps {
    Taps(double place, double halfWidth, int side)
        : first(std::max(static_cast<int>(place - halfWidth + 1), 0)),
          count(std::min(static_cast<int>(place + halfWidth) + 1, side) - first) {
        const auto unit = static_cast<float>(1 / halfWidth);
        const auto start = static_cast<float>(first - place);
        for (int i = 0; i < count; i += tapLanes) {
            for (int lane = i; lane < i + tapLanes; ++lane) {
                const float u = (start + static_cast<float>(lane)) * unit;
                const float inside = static_cast<float>(lane < count) * (1 - u * u);
                weight[lane] = inside * inside * inside;
                slope[lane] = 6 * unit * u * inside * inside;
                curvature[lane] = 6 * unit * unit * inside * (5 * u * u - 1);
            }
        }
    }

    int first;
    int count;
    std::array<float, 2 * SpotPatch::longestReach + 2> weight, slope, curvature;
};

// Integrals of the window of half-width 1: of itself, of its square, and of its slope's square.
constexpr double windowArea = 32.0 / 35;
constexpr double windowPower = 2048.0 / 3003;
constexpr double windowSlopePower = 1024.0 / 385;

float middleOf(float a, float b, float c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

float middleOf(float a, float b, float c, float d) {
    return (std::max(std::min(a, b), std::min(c, d)) + std::min(std::max(a, b), std::max(c, d))) / 2;
}

// The middle one of three measures, and how far off the nearer of the others is.
std::pair<double, double> agreedBy(float a, float b, float c) {
    const float middle = middleOf(a, b, c);
    return {middle, std::min(middle - std::min({a, b, c}), std::max({a, b, c}) - middle)};
}

// 0 for a value that noise explains, and nearly all of a larger one.
double beyondNoise(double value, double noise) {
    const double explained = 1.3 * noise;
    return std::abs(value) > explained ? value - explained * explained / value : 0;
}

float totalOf(const TapLanes& lanes) {
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

}  // namespace

void SpotPatch::read(const Frame& picture, Vec2 middle, double reach) {
    const int half = std::min(static_cast<int>(reach) + 1, longestReach);
    left_ = static_cast<int>(std::lround(middle.x)) - half;
    top_ = static_cast<int>(std::lround(middle.y)) - half;
    side_ = 2 * half + 1;
    values_.resize(Size{side_, side_}.area() + tapLanes);
    if (picture.layout.deep) {
        copy<std::uint16_t>(picture);
    } else {
        copy<std::uint8_t>(picture);
    }
    measureGround();
}

template <typename Sample>
void SpotPatch::copy(const Frame& picture) {
    const Size size = picture.layout.size;
    const Sample* const pixels = picture.lumaRow<Sample>(0);
    const int padded = (side_ + tapLanes - 1) / tapLanes * tapLanes;
    const bool inside = left_ >= 0 && left_ + padded <= size.width;
    for (int y = 0; y < side_; ++y) {
        const Sample* from =
            pixels + std::ptrdiff_t{std::clamp(top_ + y, 0, size.height - 1)} * picture.layout.pitch();
        float* to = values_.data() + std::ptrdiff_t{y} * side_;
        if (inside) {
            std::copy_n(from + left_, padded, to);
        } else {
            for (int x = 0; x < side_; ++x) to[x] = from[std::clamp(left_ + x, 0, size.width - 1)];
        }
    }
}

SpotPatch::Block SpotPatch::blockAt(int left, int top, int size) const {
    // Squares of whole 16-bit values would not fit a float.
    const float origin = row(top)[left];
    TapLanes sum{}, squares{}, steps{};
    for (int y = top; y < top + size; y += 2) {
        for (int x = left; x < left + size; x += tapLanes) {
            for (int lane = 0; lane < tapLanes; ++lane) {
                const float upper = row(y)[x + lane] - origin;
                const float lower = row(y + 1)[x + lane] - origin;
                sum[lane] += upper + lower;
                squares[lane] += upper * upper + lower * lower;
                steps[lane] += (upper - lower) * (upper - lower);
            }
        }
    }
    const float share = 1 / static_cast<float>(size * size);
    const float mean = totalOf(sum) * share;
    return {origin + mean, totalOf(squares) * share - mean * mean, totalOf(steps) * share};
}

void SpotPatch::measureGround() {
    const int size = std::max(side_ / 4 / tapLanes, 1) * tapLanes;
    const int span = side_ - size;
    const std::array corners{blockAt(0, 0, size), blockAt(span, 0, size), blockAt(0, span, size),
                             blockAt(span, span, size)};
    const std::array sides{blockAt(span / 2, 0, size), blockAt(0, span / 2, size),
                           blockAt(span, span / 2, size), blockAt(span / 2, span, size)};
    const auto& [topLeft, topRight, bottomLeft, bottomRight] = corners;
    const auto& [top, left, right, bottom] = sides;
    const auto usual = [](const std::array<Block, 4>& blocks, float Block::*measure) {
        return middleOf(blocks[0].*measure, blocks[1].*measure, blocks[2].*measure, blocks[3].*measure);
    };
    level_ = usual(corners, &Block::mean);
    const double noisePower = (usual(corners, &Block::grain) + usual(sides, &Block::grain)) / 2;
    noise_ = std::max(std::sqrt(noisePower), roundingNoise);

    const auto [riseX, doubtX] =
        agreedBy(topRight.mean - topLeft.mean, right.mean - left.mean, bottomRight.mean - bottomLeft.mean);
    const auto [riseY, doubtY] =
        agreedBy(bottomLeft.mean - topLeft.mean, bottom.mean - top.mean, bottomRight.mean - topRight.mean);
    const double blockNoise = noise_ / size;
    tilt_ = Vec2{beyondNoise(riseX, blockNoise), beyondNoise(riseY, blockNoise)} * (1.0 / span);

    // The corners lie farthest from the spot's own skirt.
    const double fromTilt = dot(tilt_, tilt_) * (size * size - 1) / 12;
    const double withinBlocks = std::sqrt(std::max(usual(corners, &Block::variance) - fromTilt, 0.0));
    roughness_ = (beyondNoise(withinBlocks, noise_) + beyondNoise((doubtX + doubtY) / 2, blockNoise)) / span;
}

Derivatives SpotPatch::derivativesAt(Vec2 place, Vec2 halfWidth) const {
    const Taps across(place.x - left_, halfWidth.x, side_);
    const Taps down(place.y - top_, halfWidth.y, side_);
    TapLanes slopeX{}, slopeY{}, curvatureX{}, curvatureY{}, twist{};
    for (int x = 0; x < across.count; x += tapLanes) {
        TapLanes weighted{}, sloped{}, curved{};
        for (int y = 0; y < down.count; ++y) {
            const float* values = row(down.first + y) + across.first + x;
            for (int lane = 0; lane < tapLanes; ++lane) {
                const float contrast = values[lane] - level_;
                weighted[lane] += contrast * down.weight[y];
                sloped[lane] += contrast * down.slope[y];
                curved[lane] += contrast * down.curvature[y];
            }
        }
        for (int lane = 0; lane < tapLanes; ++lane) {
            slopeX[lane] += weighted[lane] * across.slope[x + lane];
            curvatureX[lane] += weighted[lane] * across.curvature[x + lane];
            slopeY[lane] += sloped[lane] * across.weight[x + lane];
            twist[lane] += sloped[lane] * across.slope[x + lane];
            curvatureY[lane] += curved[lane] * across.weight[x + lane];
        }
    }
    const double weights = windowArea * windowArea * halfWidth.x * halfWidth.y;
    const double noise = noise_ * std::sqrt(windowPower * windowSlopePower * halfWidth.y / halfWidth.x);
    return {.slope = Vec2{totalOf(slopeX), totalOf(slopeY)} - tilt_ * weights,
            .curvature = {totalOf(curvatureX), totalOf(curvatureY)},
            .twist = totalOf(twist),
            .slopeNoise = {noise, noise * halfWidth.x / halfWidth.y},
            .slopeTexture = roughness_ * weights};
}

}  // namespace blobscope
