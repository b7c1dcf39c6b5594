#include "geometry/calibration.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/error.hpp"
#include "settings/option.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

constexpr Size hd{1920, 1080};

double between(double low, double high) {
    return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000;
}

double gap(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

CalibrationSettings anyCorners() {
    CalibrationSettings settings;
    for (Vec2& corner : settings.corners)
        corner = corner * 0.75 + Vec2{between(0.02, 0.23), between(0.02, 0.23)};
    return settings;
}

Size anyPicture() {
    return *rc::gen::element(hd, Size{640, 480}, Size{480, 854});
}

TEST(Calibration, ByDefaultThePictureIsTheScreen) {
    const Calibration calibration({}, hd);
    EXPECT_FALSE(calibration.mapsScreen());
    EXPECT_FALSE(calibration.hasScale());
    EXPECT_LT(gap(calibration.toScreen({-0.5, -0.5}), {0, 0}), 1e-12);
    EXPECT_LT(gap(calibration.toScreen({479.5, 1079.5}), {0.25, 1}), 1e-12);
    EXPECT_NEAR(calibration.screenAspect(), 16.0 / 9, 1e-12);
}

RC_GTEST_PROP(Calibration, CornersMapAsInOpenCv, ()) {
    CalibrationSettings settings = anyCorners();
    settings.mirror = *rc::gen::arbitrary<bool>();
    settings.flip = *rc::gen::arbitrary<bool>();
    const Size size = anyPicture();
    std::vector<cv::Point2f> seen;
    for (const Vec2 corner : settings.corners)
        seen.emplace_back(toPixels(corner, size).x, toPixels(corner, size).y);
    const std::vector<cv::Point2f> square{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const Vec2 point = toPixels({between(0.1, 0.9), between(0.1, 0.9)}, size);
    std::vector<cv::Point2d> mapped{{point.x, point.y}};
    cv::perspectiveTransform(mapped, mapped, cv::getPerspectiveTransform(seen, square));
    const Vec2 expected{settings.mirror ? 1 - mapped[0].x : mapped[0].x,
                        settings.flip ? 1 - mapped[0].y : mapped[0].y};
    RC_ASSERT(gap(Calibration(settings, size).toScreen(point), expected) < 1e-5);
}

RC_GTEST_PROP(Calibration, WithAnyLensCornersStayAndTheWayBackIsExact, ()) {
    CalibrationSettings settings = anyCorners();
    settings.distortion = between(-0.8, 0.8);
    const Size size = anyPicture();
    const Calibration calibration(settings, size);
    RC_ASSERT(gap(calibration.toScreen(toPixels(settings.corners[1], size)), {1, 0}) < 1e-9);
    const Vec2 screen{between(0, 1), between(0, 1)};
    RC_ASSERT(gap(calibration.toScreen(calibration.fromScreen(screen)), screen) < 1e-9);
}

RC_GTEST_PROP(Calibration, VelocityIsHowFastThePlaceMoves, ()) {
    CalibrationSettings settings = anyCorners();
    settings.distortion = between(-0.3, 0.3);
    settings.scaleLine = {{0.3, 0.3}, {0.6, 0.5}};
    const Calibration calibration(settings, hd);
    const Vec2 point = toPixels({between(0.2, 0.8), between(0.2, 0.8)}, hd);
    const Vec2 velocity{between(-500, 500), between(-500, 500)};
    const Vec2 later = point + velocity * 1e-6;
    RC_ASSERT(gap(calibration.screenVelocity(point, velocity),
                  (calibration.toScreen(later) - calibration.toScreen(point)) * 1e6) < 1e-4);
    RC_ASSERT(gap(calibration.worldVelocity(point, velocity),
                  (calibration.toWorld(later) - calibration.toWorld(point)) * 1e6) < 1e-4);
}

// A wall of 4 by 2.5 metres, through a pinhole 6 metres away.
struct WallView {
    Vec2 seen(Vec2 metres) const {
        const Vec2 p = metres - Vec2{2, 1.25};
        const double depth = p.x * std::sin(yaw) + p.y * std::cos(yaw) * std::sin(pitch) + 6;
        const Vec2 ideal =
            Vec2{p.x * std::cos(yaw) - p.y * std::sin(yaw) * std::sin(pitch), p.y * std::cos(pitch)} *
            (focalPixels / depth);
        // Brown's model, which is not the one under test.
        const double radiusSquared = dot(ideal, ideal) / (960 * 960 + 540 * 540);
        return Vec2{959.5, 539.5} + ideal * (1 - barrel * radiusSquared);
    }

    CalibrationSettings settings() const {
        CalibrationSettings result{.scaleLine = {toFraction(seen({1, 1}), hd), toFraction(seen({3, 1}), hd)},
                                   .scaleLength = 2};
        for (Vec2& corner : result.corners) corner = toFraction(seen({corner.x * 4, corner.y * 2.5}), hd);
        return result;
    }

    double yaw = 0;
    double pitch = 0;
    double focalPixels = 2200;
    double barrel = 0;
};

TEST(Calibration, ASlantedViewGivesTrueLengthsBothWays) {
    const WallView view{.yaw = 0.5, .pitch = 0.3};
    const Calibration calibration(view.settings(), hd);
    EXPECT_NEAR(calibration.screenAspect(), 1.6, 0.002);
    EXPECT_LT(gap(calibration.toWorld(view.seen({3.2, 2.1})), {3.2, 2.1}), 0.003);
}

TEST(Calibration, AGivenAspectSettlesAViewWithParallelSides) {
    const WallView view{.pitch = 0.6};
    CalibrationSettings settings = view.settings();
    settings.screenAspect = 1.6;
    EXPECT_LT(gap(Calibration(settings, hd).toWorld(view.seen({3.2, 2.1})), {3.2, 2.1}), 1e-9);
}

TEST(Calibration, DistortionStraightensABarrel) {
    const WallView view{.barrel = 0.1};
    CalibrationSettings settings = view.settings();
    const auto bulge = [&] { return std::abs(Calibration(settings, hd).toScreen(view.seen({2, 0})).y); };
    EXPECT_GT(bulge(), 0.02);
    settings.distortion = 0.12;
    EXPECT_LT(bulge(), 0.002);
}

TEST(Calibration, AScaleAloneTreatsBothAxesAlike) {
    const Calibration calibration({.scaleLine = {{0, 0.5}, {0.5, 0.5}}, .scaleLength = 96}, hd);
    EXPECT_TRUE(calibration.hasScale());
    EXPECT_LT(gap(calibration.toWorld({99.5, 199.5}), {10, 20}), 1e-9);
}

TEST(Calibration, WhatLiesBeyondTheHorizonStaysOffTheScreen) {
    const Calibration floor({.corners = {{0.45, 0.5}, {0.55, 0.5}, {1, 1}, {0, 1}}}, hd);
    for (int y = 0; y < 530; y += 10) EXPECT_LT(floor.toScreen({960, static_cast<double>(y)}).y, 0);
}

TEST(CalibrationOptions, RefuseWhatCannotWorkAndChangeNothing) {
    using List = std::vector<std::string>;
    const std::vector<std::pair<std::string, Value>> refused{
        {"corners", "0,0 1,0 0,1 1,1"},
        {"corners", "0,0 1,0 1,0 0,1"},
        {"corners", "0,0 0.5,0 1,0 0,1"},
        {"corners", "0,0 1,0 0.3,0.3 0,1"},
        {"corners", "0,0 1,0 1,1"},
        {"scale-line", "0.5,0.5 0.5,0.5"},
        {"scale-line", "0.5,0.5"},
        {"scale-unit", "=1+1"},
        {"zone", "0,0 1,0 1,1"},
        {"zone", "door: 0,0 1,0"},
        {"zone", List{"a: 0,0 1,0 1,1", "a: 0,0 1,1 0,1"}}};
    for (const auto& [key, value] : refused) {
        Settings settings;
        EXPECT_THROW(assign(settings, findOption(key), value), UsageError) << toText(value);
        EXPECT_EQ(settings, Settings());
    }
}

TEST(CalibrationOptions, TakeAScreenSeenFromBehindAndAnyZoneName) {
    Settings settings;
    assign(settings, findOption("corners"), "1,0 0,0 0,1 1,1");
    EXPECT_LT(gap(Calibration(settings.calibration, hd).toScreen({-0.5, -0.5}), {1, 0}), 1e-12);
    assign(settings, findOption("zone"), "Tür 2: left: 0,0 1,0 1,1");
    EXPECT_EQ(settings.calibration.zones.at(0).name, "Tür 2: left");
}

}  // namespace
}  // namespace blobscope
