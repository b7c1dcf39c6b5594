#include "geometry/calibration.hpp"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace blobscope {
namespace {

using Matrix = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

// Takes (0, 0), (1, 0), (1, 1) and (0, 1) to the corners.
Matrix squareTo(const Polygon& corners) {
    const Vec2 origin = corners[0];
    const Vec2 toRight = corners[1] - corners[2];
    const Vec2 toBottom = corners[3] - corners[2];
    const Vec2 diagonal = origin - corners[2];
    // How much deeper than the origin its two neighbours lie, as seen from the camera.
    const double rightDepth = cross(diagonal, toBottom) / cross(toRight, toBottom);
    const double bottomDepth = cross(toRight, diagonal) / cross(toRight, toBottom);
    const Vec2 across = corners[1] * rightDepth - origin;
    const Vec2 down = corners[3] * bottomDepth - origin;
    return Matrix{
        {across.x, down.x, origin.x}, {across.y, down.y, origin.y}, {rightDepth - 1, bottomDepth - 1, 1}};
}

// The screen's sides are at right angles in space, which gives the focal length and with it their true
// lengths. A view with parallel sides says nothing of the focal length, so the fit leans on a usual one.
double estimateAspect(const Matrix& screenToIdeal) {
    constexpr double usualFocalSquared = 2;  // a diagonal field of view of 70 degrees
    constexpr double usualWeight = 1e-6;
    const Vec2 across{screenToIdeal(0, 0), screenToIdeal(1, 0)};
    const Vec2 down{screenToIdeal(0, 1), screenToIdeal(1, 1)};
    const Vec2 depths{screenToIdeal(2, 0), screenToIdeal(2, 1)};
    const double lengths = std::sqrt(dot(across, across) * dot(down, down));
    const double tilt = depths.x * depths.y / lengths;
    const double skew = dot(across, down) / lengths;
    const double focalSquared = std::clamp(
        (usualFocalSquared * usualWeight - skew * tilt) / (tilt * tilt + usualWeight), 0.25, 100.0);
    return std::sqrt((dot(across, across) + focalSquared * depths.x * depths.x) /
                     (dot(down, down) + focalSquared * depths.y * depths.y));
}

// What lies beyond the horizon ends up far off the screen, and never wraps round onto it.
Vec2 project(const std::array<double, 9>& h, Vec2 p) {
    const double depth = std::max(h[6] * p.x + h[7] * p.y + h[8], 1e-6);
    return Vec2{h[0] * p.x + h[1] * p.y + h[2], h[3] * p.x + h[4] * p.y + h[5]} * (1 / depth);
}

}  // namespace

Calibration::Calibration(const CalibrationSettings& settings, Size picture, double pixelAspect)
    : center_(toPixels({0.5, 0.5}, picture)),
      pixelAspect_(pixelAspect),
      halfDiagonal_(std::hypot(picture.width * pixelAspect, picture.height) / 2),
      distortion_(settings.distortion),
      mapsScreen_(settings.corners != CalibrationSettings().corners || settings.distortion != 0 ||
                  settings.mirror || settings.flip) {
    Polygon corners = settings.corners;
    for (Vec2& corner : corners) corner = toIdeal(toPixels(corner, picture));
    if (settings.mirror) corners = {corners[1], corners[0], corners[3], corners[2]};
    if (settings.flip) std::ranges::reverse(corners);

    const Matrix fromScreen = squareTo(corners);
    Matrix::Map(screenToIdeal_.data()) = fromScreen;
    Matrix::Map(idealToScreen_.data()) = fromScreen.inverse();
    aspect_ = settings.screenAspect.value_or(estimateAspect(fromScreen));

    if (settings.scaleLine.size() != 2) return;
    const Vec2 line =
        toWorld(toPixels(settings.scaleLine[1], picture)) - toWorld(toPixels(settings.scaleLine[0], picture));
    hasScale_ = dot(line, line) > 0;
    if (hasScale_) screenHeight_ = settings.scaleLength / std::hypot(line.x, line.y);
}

// The division model, which has an exact inverse. Past the picture's corners it stops growing.
Vec2 Calibration::toIdeal(Vec2 pixels) const {
    const Vec2 seen = Vec2{(pixels.x - center_.x) * pixelAspect_, pixels.y - center_.y} * (1 / halfDiagonal_);
    return seen * (1 / (1 - distortion_ * std::min(dot(seen, seen), 1.0)));
}

Vec2 Calibration::fromIdeal(Vec2 ideal) const {
    const double atCorner = 1 - distortion_;
    const double radiusSquared = std::min(dot(ideal, ideal), 1 / (atCorner * atCorner));
    return center_ + Vec2{ideal.x / pixelAspect_, ideal.y} *
                         (2 * halfDiagonal_ / (1 + std::sqrt(1 + 4 * distortion_ * radiusSquared)));
}

Vec2 Calibration::toScreen(Vec2 pixels) const {
    return project(idealToScreen_, toIdeal(pixels));
}

Vec2 Calibration::fromScreen(Vec2 screen) const {
    return fromIdeal(project(screenToIdeal_, screen));
}

Vec2 Calibration::screenVelocity(Vec2 pixels, Vec2 velocity) const {
    const double speed = std::sqrt(dot(velocity, velocity));
    if (speed == 0) return {};
    constexpr double reach = 0.01;  // pixels to either side
    const Vec2 step = velocity * (reach / speed);
    return (toScreen(pixels + step) - toScreen(pixels - step)) * (speed / (2 * reach));
}

Vec2 Calibration::screenToWorld(Vec2 screen) const {
    return Vec2{screen.x * aspect_, screen.y} * screenHeight_;
}

Vec2 Calibration::toWorld(Vec2 pixels) const {
    return screenToWorld(toScreen(pixels));
}

Vec2 Calibration::worldVelocity(Vec2 pixels, Vec2 velocity) const {
    return screenToWorld(screenVelocity(pixels, velocity));
}

}  // namespace blobscope
