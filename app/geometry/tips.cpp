#include "geometry/tips.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/polygons.hpp"

namespace blobscope {
namespace {

// Of the radius of a disc with the blob's area: about the length of a thumb on a hand, or a head on a body.
constexpr double autoLengthShare = 0.6;
// Anything shorter finds the corners of pixels.
constexpr double leastAutoLength = 6;
constexpr std::size_t samplesPerLength = 6;

// Spares round blobs the search. Cutting a tip off swaps its two arms for a chord and takes away at most
// the half disc that they can span, and no border of what is left is shorter than a circle's.
double leastPerimeterWithTip(double area, double length, double angle) {
    const double rest = std::max(area - 2 * length * length / std::numbers::pi, 0.0);
    const double chord = length * std::max(1.0, 2 * std::sin(angle / 2));
    return 2 * std::sqrt(std::numbers::pi * rest) + 2 * length - chord;
}

// As fine as a mask can tell, and as short to store as a corner.
Vec2 roundToHalves(Vec2 point) {
    return Vec2{std::floor(2 * point.x + 0.5), std::floor(2 * point.y + 0.5)} * 0.5;
}

bool isOnEdge(Vec2 point, Size picture, double margin) {
    return picture.area() > 0 &&
           std::min({point.x, point.y, picture.width - 1 - point.x, picture.height - 1 - point.y}) < margin;
}

}  // namespace

void TipFinder::find(const Polygon& outer, const OutlineSettings& settings, Size picture,
                     std::vector<Vec2>& tips) {
    tips.clear();
    if (settings.tipAngle <= 0) return;
    edgeLengths_.resize(outer.size());
    double perimeter = 0;
    for (std::size_t from = outer.size() - 1, to = 0; to < outer.size(); from = to++) {
        const Vec2 edge = outer[to] - outer[from];
        perimeter += edgeLengths_[from] = std::sqrt(dot(edge, edge));
    }
    const double area = std::abs(signedArea(outer));
    const double radius = std::sqrt(area / std::numbers::pi);
    const double angle = settings.tipAngle * std::numbers::pi / 180;
    const double length = settings.tipLength.value_or(std::max(autoLengthShare * radius, leastAutoLength));
    // On a shorter outline, the two ways meet round the back.
    if (perimeter < 5 * length || perimeter < leastPerimeterWithTip(area, length, angle)) return;

    const auto count = static_cast<std::size_t>(std::lround(perimeter / length * samplesPerLength));
    sampleEvenly(outer, count, perimeter / static_cast<double>(count));
    weighSamples(samplesPerLength, angle);

    // Each stretch of sharp samples is one tip, at their weighted middle, which moves smoothly.
    const auto blunt = static_cast<std::size_t>(std::ranges::find(sharpness_, 0.0) - sharpness_.begin());
    double weight = 0;
    double moment = 0;
    for (std::size_t i = blunt + 1; i <= blunt + count && blunt < count; ++i) {
        const double sharpness = sharpness_[i < count ? i : i - count];
        weight += sharpness;
        moment += sharpness * static_cast<double>(i);
        if (sharpness > 0 || weight == 0) continue;
        const Vec2 tip = roundToHalves(sampleAt(moment / weight));
        if (!isOnEdge(tip, picture, std::max(2.0, length / 8))) tips.push_back(tip);
        weight = moment = 0;
    }
}

void TipFinder::sampleEvenly(const Polygon& outer, std::size_t count, double step) {
    samples_.resize(count);
    std::size_t edge = 0;
    double along = 0;
    for (Vec2& sample : samples_) {
        while (along >= edgeLengths_[edge] && edge + 1 < outer.size()) along -= edgeLengths_[edge++];
        const Vec2 end = outer[edge + 1 < outer.size() ? edge + 1 : 0];
        sample = outer[edge] + (end - outer[edge]) * (along / edgeLengths_[edge]);
        along += step;
    }
}

// A sample is sharp if the outline bulges there and its two arms span less than `angle`.
void TipFinder::weighSamples(std::size_t reach, double angle) {
    const std::size_t count = samples_.size();
    const double leastCosine = std::cos(angle);
    sharpness_.assign(count, 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 back = samples_[i >= reach ? i - reach : i + count - reach] - samples_[i];
        const Vec2 ahead = samples_[i + reach < count ? i + reach : i + reach - count] - samples_[i];
        if (cross(ahead, back) <= 0) continue;
        const double lengths = std::sqrt(dot(back, back) * dot(ahead, ahead));
        sharpness_[i] = std::max(dot(back, ahead) - leastCosine * lengths, 0.0);
    }
}

Vec2 TipFinder::sampleAt(double position) const {
    const auto index = static_cast<std::size_t>(position);
    const Vec2 before = samples_[index % samples_.size()];
    const Vec2 after = samples_[(index + 1) % samples_.size()];
    return before + (after - before) * (position - std::floor(position));
}

}  // namespace blobscope
