#include "render/shapes.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <opencv2/imgproc.hpp>
#include <random>
#include <set>

#include "render/stage.hpp"
#include "render/trails.hpp"

namespace blobscope::test {
namespace {

using namespace std::chrono_literals;

Polygon randomPlaces(std::mt19937& random, std::size_t count) {
    std::uniform_real_distribution<float> place(-20, 80);
    Polygon places(count);
    for (Vec2& corner : places) corner = {place(random), place(random)};
    return places;
}

// Positive inside.
double signedDistance(const Polygon& polygon, Vec2 place) {
    std::vector<cv::Point2f> corners;
    for (const Vec2 corner : polygon) corners.emplace_back(corner.x, corner.y);
    return cv::pointPolygonTest(corners, cv::Point2f(place.x, place.y), true);
}

TEST(RingFiller, AgreesWithOpenCvOnTangledPolygons) {
    std::mt19937 random(4);
    const Box clip{5, 3, 50, 40};
    for (int round = 0; round < 30; ++round) {
        const Polygon polygon = randomPlaces(random, 3 + round % 7);
        RingFiller filler;
        filler.begin(clip);
        filler.addRing(polygon);
        filler.finishShape(0);
        cv::Mat1b filled(64, 64, uchar{0});
        for (const auto& run : filler.runs()) filled(cv::Rect(run.x, run.y, run.length, 1)) += 1;
        for (int y = 0; y < 64; ++y)
            for (int x = 0; x < 64; ++x) {
                const bool inClip = cv::Rect(clip.left, clip.top, clip.width, clip.height).contains({x, y});
                ASSERT_EQ(filled(y, x), inClip && signedDistance(polygon, {x + 0.5, y + 0.5}) > 0);
            }
    }
}

TEST(Curves, PassThroughEveryCornerAndStayNearThePolygon) {
    std::mt19937 random(5);
    for (int round = 0; round < 100; ++round) {
        const Polygon polygon = randomPlaces(random, 3 + round % 9);
        Polygon curve;
        curveThrough(polygon, 1.5, curve);
        for (const Vec2 corner : polygon) ASSERT_EQ(std::ranges::count(curve, corner), 1);
        for (const Vec2 place : curve) ASSERT_LE(std::abs(signedDistance(polygon, place)), 1.501);
    }
}

TEST(Curves, RoundADodecagonAndLeaveARectangle) {
    Polygon polygon;
    for (int corner = 0; corner < 12; ++corner)
        polygon.push_back(
            Vec2{std::cos(corner * std::numbers::pi / 6), std::sin(corner * std::numbers::pi / 6)} * 100);
    Polygon curve;
    curveThrough(polygon, 5, curve);
    EXPECT_GE(curve.size(), 36U);
    for (const Vec2 place : curve) EXPECT_NEAR(lengthOf(place), 100, 0.1);
    curveThrough(borderOf({0, 0, 90, 40}), 1, curve);
    EXPECT_EQ(curve, borderOf({0, 0, 90, 40}));
}

TEST(PathThinner, KeepsCornersAndReversalsButNotStraightStretches) {
    const Polygon path{{0, 0}, {4, 0}, {8, 0}, {12, 0}, {12, 4}, {12, 8}, {12, 5}, {12, 2}};
    PathThinner thinner(path[0]);
    Polygon kept;
    for (std::size_t index = 1; index < path.size(); ++index)
        if (thinner.turnsBefore(path[index])) kept.push_back(path[index - 1]);
    EXPECT_EQ(kept, (Polygon{{12, 0}, {12, 8}}));
}

TEST(Links, AreEachTracksThreeNearestWithinReach) {
    std::mt19937 random(6);
    for (std::size_t count = 0; count < 60; ++count) {
        std::vector<Track> tracks;
        for (const Vec2 place : randomPlaces(random, count)) tracks.push_back({.center = place});
        std::set<std::pair<std::size_t, std::size_t>> expected;
        for (std::size_t own = 0; own < count; ++own) {
            std::map<double, std::size_t> near;
            for (std::size_t other = 0; other < count; ++other)
                if (const double gap = lengthOf(tracks[own].center - tracks[other].center);
                    gap > 0 && gap < 25)
                    near[gap] = other;
            while (near.size() > 3) near.erase(std::prev(near.end()));
            for (const auto& [gap, other] : near) expected.insert(std::minmax(own, other));
        }
        ASSERT_EQ(nearLinks(tracks, 25), std::vector(expected.begin(), expected.end()));
    }
}

FrameResult trackAt(Time time, double x, Time age) {
    return {.time = time, .tracks = {{.id = 7, .center = {x, 0}, .age = age}}};
}

TEST(Trails, ReplaceARepeatedFrameAndEndWithTheirTrack) {
    Trails trails;
    trails.extend(trackAt(0s, 1, 0s));
    trails.extend(trackAt(1s, 2, 1s));
    trails.extend(trackAt(1s, 3, 1s));
    ASSERT_EQ(trails.of(7).size(), 2U);
    EXPECT_EQ(trails.of(7)[1].place.x, 3);
    trails.extend({.time = 2s});
    EXPECT_TRUE(trails.of(7).empty());
}

TEST(Trails, DoNotJoinBlobsThatOnlyShareANumber) {
    Trails trails;
    trails.extend(trackAt(0s, 1, 0s));
    trails.extend(trackAt(1s, 50, 0s));
    EXPECT_EQ(trails.of(7).size(), 1U);
}

TEST(Trails, StayBoundedAndKeepBothEnds) {
    Trails trails;
    for (int frame = 0; frame < 300'000; ++frame) trails.extend(trackAt(frame * 1ms, frame, frame * 1ms));
    const auto trail = trails.of(7);
    EXPECT_LT(trail.size(), 40'000U);
    EXPECT_EQ(trail.front().place.x, 0);
    EXPECT_EQ(trail[trail.size() - 1000].place.x, 299'000);
    EXPECT_TRUE(std::ranges::is_sorted(trail, {}, &TrailPoint::time));
}

}  // namespace
}  // namespace blobscope::test
