// Goal: a small spot's centre as exactly as the noise allows, with no favourite sub-pixel.
// Method: the centre is where the spot's contrast balances under a smooth window, which is the peak of the
// smoothed picture. Newton's method finds it from the mask's centre, for dark and bright spots alike.
// The window starts narrow. It widens while that lowers the expected error and moves the centre no more than
// noise explains, so it comes to fit the spot and stops short of a neighbour.
// Whatever speaks against the result blends it back into the mask's centre, so nothing makes it jump.
// Weighting only the mask's pixels would be simpler, but they come and go whole, which favours some places.

#include "detect/spot_centers.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace blobscope {
namespace {

// A measure's range, over which trust in the weighted centre falls from whole to none.
struct Fade {
    double whole;
    double none;

    double trustAt(double value) const { return std::clamp((none - value) / (none - whole), 0.0, 1.0); }
};

// Pixels. A larger mask has so long a border that its own centre is good.
constexpr Fade byRadius{9, 13};
// The difference of the half axes, over the shorter one plus a pixel. Pairs and rods have no single peak.
constexpr Fade byElongation{0.4, 0.8};
// Pixels from the mask's centre. A peak farther off is a mark on the subject, or something else.
constexpr Fade byShift{1.5, 2.5};
// A peak's texture error. Masks from a background or a colour are free of the ground's texture, so they are
// the better choice sooner.
constexpr Fade byTexture{0.06, 0.15};
constexpr Fade byTextureIfMaskIsFree{0.01, 0.03};

// Half-widths of the window: in pixels at least, and otherwise in radii of the mask.
constexpr double narrowestPixels = 3;
constexpr double narrowestRadii = 0.9;
constexpr double widestPixels = 8.5;
constexpr double widestRadii = 2.3;
constexpr double widening = 1.4;
// Across the picture's edge the window narrows to stay inside, down to this half-width.
constexpr double narrowestAtEdge = 2;

// A wider window may move the centre by this many of the narrower one's expected errors,
constexpr double agreement = 2.5;
// or by any distance if its own error is less than this share: the narrower one saw only a flat top.
constexpr double clearGain = 0.6;
// Pixels. A peak that is less certain than this is noise.
constexpr double largestError = 0.7;
// The share of a Newton step that may be left to go, and a step so short that no other need follow.
constexpr double stepRemainder = 0.1;
constexpr double settledStep = 0.15;

// Pixels for each blob. A fuller picture is noise, with no ground between its blobs.
constexpr std::size_t leastRoom = 36;

double lengthOf(Vec2 vector) {
    return std::sqrt(dot(vector, vector));
}

struct Peak {
    Vec2 place;
    double halfWidth = 0;
    double step = 0;  // the length of the one that led here
    // Expected along an axis, in pixels.
    double noiseError = 0;
    double textureError = 0;

    double error() const { return lengthOf({noiseError, textureError}); }
};

// One Newton step. Empty if the smoothed picture has neither a clear top nor a clear hollow there.
std::optional<Peak> peakFrom(const SpotPatch& patch, Size size, Vec2 start, double halfWidth) {
    const auto fitting = [&](double place, int length) {
        return std::clamp(std::min(place + 1, length - place), narrowestAtEdge, halfWidth);
    };
    const auto derivatives =
        patch.derivativesAt(start, {fitting(start.x, size.width), fitting(start.y, size.height)});
    const auto& [slope, curvature, twist, slopeNoise, slopeTexture] = derivatives;
    const double determinant = curvature.x * curvature.y - twist * twist;
    if (determinant <= 0) return {};
    const Vec2 step = Vec2{twist * slope.y - curvature.y * slope.x, twist * slope.x - curvature.x * slope.y} *
                      (1 / determinant);
    const auto errorFrom = [&](Vec2 slopeError) {
        return lengthOf({slopeError.x * derivatives.curvature.y, slopeError.y * derivatives.curvature.x}) /
               determinant / std::numbers::sqrt2;
    };
    const Peak peak{start + step, halfWidth, lengthOf(step), errorFrom(slopeNoise),
                    errorFrom({slopeTexture, slopeTexture})};
    if (peak.noiseError > largestError || peak.step > halfWidth / 3) return {};
    return peak;
}

std::optional<Peak> bestPeak(const SpotPatch& patch, Size size, Vec2 start, double narrowest, double widest) {
    std::optional<Peak> best;
    for (double halfWidth = narrowest; halfWidth <= widest; halfWidth *= widening) {  // NOLINT(cert-flp30-c)
        const std::optional<Peak> peak = peakFrom(patch, size, start, halfWidth);
        if (!peak) continue;
        if (best) {
            const bool agrees = lengthOf(peak->place - best->place) <=
                                agreement * best->noiseError + stepRemainder * best->step;
            const bool better = agrees && peak->error() < best->error();
            if (!better && peak->noiseError > clearGain * best->noiseError) break;
        }
        best = peak;
    }
    if (best && best->step > settledStep) {
        if (const auto settled = peakFrom(patch, size, best->place, best->halfWidth)) return settled;
    }
    return best;
}

Vec2 clampedTo(const Box& box, Vec2 place) {
    return {std::clamp(place.x, box.left - 0.5, box.left + box.width - 0.5),
            std::clamp(place.y, box.top - 0.5, box.top + box.height - 0.5)};
}

}  // namespace

void SpotCenters::refine(const Frame& picture, Mode mode, std::span<Blob> blobs) {
    const Size size = picture.layout.size;
    if (blobs.size() * leastRoom > size.area()) return;
    const Fade texture = mode == Mode::background || mode == Mode::color ? byTextureIfMaskIsFree : byTexture;
    for (Blob& blob : blobs) {
        const auto [xx, xy, yy] = blob.spread;
        const double radius = std::sqrt(2 * (xx + yy));
        const double unevenness = lengthOf({(xx - yy) / 2, xy});
        const double longer = 2 * std::sqrt((xx + yy) / 2 + unevenness);
        const double shorter = 2 * std::sqrt(std::max((xx + yy) / 2 - unevenness, 0.0));
        double trust = byRadius.trustAt(radius) * byElongation.trustAt((longer - shorter) / (shorter + 1));
        if (trust == 0) continue;

        const double widest = std::max(widestPixels, widestRadii * radius);
        patch_.read(picture, blob.center, widest);
        const std::optional<Peak> peak =
            bestPeak(patch_, size, blob.center, std::max(narrowestPixels, narrowestRadii * radius), widest);
        if (!peak) continue;

        const Vec2 shift = peak->place - blob.center;
        trust *= byShift.trustAt(lengthOf(shift)) * texture.trustAt(peak->textureError);
        blob.center = clampedTo(blob.box, blob.center + shift * trust);
    }
}

}  // namespace blobscope
