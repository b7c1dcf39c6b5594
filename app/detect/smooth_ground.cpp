// Goal: the ground under things that hide it, where the light is uneven.
// Method: a lattice of nodes starts level, and moves by the mean of what it misses nearby, over ever smaller
// neighbourhoods. A miss far beyond the usual one has no say (Tukey's biweight). A running median would be
// simpler, but it rises into a crowd of subjects and bends at the picture's border.

#include "detect/smooth_ground.hpp"

#include <cmath>

#include "detect/quantile.hpp"

namespace blobscope {
namespace {

constexpr int nodesAcross = 64;
constexpr int nodeRadius = 2;   // pixels that a node averages
constexpr int finestReach = 4;  // nodes; less would follow faint subjects
constexpr int roundsEachReach = 3;
constexpr double outlierDeviations = 4.5;
constexpr double leastDeviation = 0.4;  // units: about what rounding leaves

// From the nearest third, so that subjects may cover much of the picture.
double deviationOf(const std::vector<float>& misses, double unit) {
    constexpr double thirdOfNormal = 0.43;
    return std::max(roughQuantile(misses, 1.0 / 3, [](float miss) { return std::abs(miss); }) / thirdOfNormal,
                    leastDeviation * unit);
}

// Each value becomes the sum of those up to `radius` away.
void sumAround(std::vector<float>& values, Size size, int radius) {
    std::vector<double> before(std::max(size.width, size.height) + 1);
    const auto sumLine = [&](int first, int stride, int count) {
        for (int i = 0; i < count; ++i) before[i + 1] = before[i] + values[first + i * stride];
        for (int i = 0; i < count; ++i) {
            values[first + i * stride] =
                static_cast<float>(before[std::min(i + radius + 1, count)] - before[std::max(i - radius, 0)]);
        }
    };
    for (int y = 0; y < size.height; ++y) sumLine(y * size.width, 1, size.width);
    for (int x = 0; x < size.width; ++x) sumLine(x, size.width, size.height);
}

}  // namespace

SmoothGround::SmoothGround(const LumaAround& picture, Size size, double unit) {
    const auto nodesAlong = [&](int pixels) {
        return std::max(nodesAcross * pixels / std::max(size.width, size.height), 2);
    };
    nodes_ = {nodesAlong(size.width), nodesAlong(size.height)};
    nodesPerPixel_ = {(nodes_.width - 1.0) / size.width, (nodes_.height - 1.0) / size.height};
    std::vector<float> pixels;
    for (int row = 0; row < nodes_.height; ++row) {
        const int y = row * (size.height - 1) / (nodes_.height - 1);
        for (int column = 0; column < nodes_.width; ++column) {
            const int x = column * (size.width - 1) / (nodes_.width - 1);
            shown_.push_back(static_cast<float>(picture(x, y, nodeRadius)));
            pixels.push_back(static_cast<float>(picture(x, y, 0)));
        }
    }
    surface_.assign(shown_.size(), median(shown_));
    for (int reach = nodesAcross / 4; reach >= finestReach; reach /= 2) {
        for (int round = 0; round < roundsEachReach; ++round) refine(reach, unit);
    }
    roughness_ = deviationOf(missesOf(pixels), unit);
}

std::vector<float> SmoothGround::missesOf(std::vector<float> lumas) const {
    std::ranges::transform(lumas, surface_, lumas.begin(), std::minus());
    return lumas;
}

void SmoothGround::refine(int reach, double unit) {
    std::vector<float> misses = missesOf(shown_);
    const double limit = outlierDeviations * deviationOf(misses, unit);
    std::vector<float> weights(misses.size());
    for (std::size_t i = 0; i < misses.size(); ++i) {
        const double nearness = std::max(1 - misses[i] * misses[i] / (limit * limit), 0.0);
        weights[i] = static_cast<float>(nearness * nearness);
        misses[i] *= weights[i];
    }
    sumAround(misses, nodes_, reach);
    sumAround(weights, nodes_, reach);
    // Amid a large subject few nodes have a say, and the surface stays as the wider rounds left it.
    for (std::size_t i = 0; i < misses.size(); ++i) surface_[i] += misses[i] / (weights[i] + 1);
}

double SmoothGround::lumaAt(int x, int y) const {
    const Vec2 at{x * nodesPerPixel_.x, y * nodesPerPixel_.y};
    const int column = static_cast<int>(at.x);
    const int row = static_cast<int>(at.y);
    const auto along = [&](int first) {
        return surface_[first] + (at.x - column) * (surface_[first + 1] - surface_[first]);
    };
    const double upper = along(row * nodes_.width + column);
    return upper + (at.y - row) * (along((row + 1) * nodes_.width + column) - upper);
}

void SmoothGround::fillRow(int y, std::span<float> lumas) const {
    const auto width = static_cast<int>(lumas.size());
    // The surface is straight from one node to the next.
    for (int node = 1, first = 0; first < width; ++node) {
        const int end = std::min(static_cast<int>(std::ceil(node / nodesPerPixel_.x)), width);
        if (end == first) continue;
        const auto start = static_cast<float>(lumaAt(first, y));
        const auto slope = static_cast<float>((lumaAt(end - 1, y) - start) / std::max(end - 1 - first, 1));
        for (int x = first; x < end; ++x) lumas[x] = start + slope * static_cast<float>(x - first);
        first = end;
    }
}

double SmoothGround::shareWithin(double lumas) const {
    const auto near =
        std::ranges::count_if(missesOf(shown_), [&](float miss) { return std::abs(miss) < lumas; });
    return static_cast<double>(near) / static_cast<double>(shown_.size());
}

}  // namespace blobscope
