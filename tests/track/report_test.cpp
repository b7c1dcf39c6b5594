#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numbers>
#include <random>

#include "track/scenario.hpp"

namespace blobscope {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Report : testing::Test, Scenario {};

TEST_F(Report, AFirstFrameIsReportedAtOnceWithTheBlobsOwnNumbers) {
    const PaintedFrame frame({{{50, 40}, {0.5, 30, 10}}, {{200, 100}, {0, 3, 3}}}, size);
    tracker.update(frame.at({}), settings, tracks, blobIds);
    ASSERT_THAT(ids(), ElementsAre(1, 2));
    EXPECT_EQ(tracks[0].center, frame.blobs[0].center);
    EXPECT_EQ(tracks[0].box, frame.blobs[0].box);
    EXPECT_EQ(tracks[0].ellipse, toEllipse(frame.blobs[0].spread));
    EXPECT_EQ(tracks[0].area, frame.blobs[0].area);
}

TEST_F(Report, WithoutTrackingIdsCountFromOneInEachFrame) {
    settings.enabled = false;
    show({{{50, 100}}});
    show({{{200, 40}}, {{50, 100}}});
    EXPECT_THAT(ids(), ElementsAre(1, 2));
    EXPECT_THAT(blobIds, ElementsAre(1, 2));
    EXPECT_EQ(idAt({50, 100}), 2);
}

TEST_F(Report, FlickeringSpecksAreNeverReported) {
    std::mt19937 random(1);
    show({});
    for (int frame = 0; frame < 200; ++frame) {
        std::vector<Figure> specks(frame < 100 ? 3 : 200);
        for (Figure& speck : specks) speck = {{1.0 * (random() % 320), 1.0 * (random() % 240)}, {0, 2, 2}};
        show(specks);
        ASSERT_THAT(tracks, IsEmpty()) << frame;
    }
}

TEST_F(Report, ResetNewSizeAndEarlierTimeEachStartAfresh) {
    show({{{100, 100}}}, 5);
    tracker.reset();
    show({{{100, 100}}});
    EXPECT_THAT(ids(), ElementsAre(2));
    size = {160, 120};
    show({{{100, 100}}});
    EXPECT_THAT(ids(), ElementsAre(3));
    time = {};
    show({{{100, 100}}});
    EXPECT_THAT(ids(), ElementsAre(4));
}

TEST_F(Report, APreviewShowsNewBlobsAndLeavesNoTrace) {
    show({{{100, 50}}}, 10);
    tracker.preview(PaintedFrame({{{100, 50}}, {{200, 200}}}, size).at(time), settings, tracks, blobIds);
    EXPECT_THAT(blobIds, ElementsAre(1, 2));
    show({{{100, 50}}});
    EXPECT_THAT(ids(), ElementsAre(1));
}

TEST_F(Report, VelocityAndAgeFollowUnevenTimestamps) {
    for (int frame = 0; frame < 30; ++frame) {
        period = std::chrono::milliseconds(frame % 3 == 0 ? 100 : 20);
        show({{Vec2{30, 200} + Vec2{120, -50} * toSeconds(time + period)}});
    }
    ASSERT_THAT(ids(), ElementsAre(1));
    EXPECT_LT(distance(tracks[0].velocity, {120, -50}), 8);
    EXPECT_EQ(tracks[0].age, time - std::chrono::milliseconds(100));
}

TEST_F(Report, HeadingPointsForwardsRoundAWholeCircleAndThroughARest) {
    for (int frame = 0; frame < 160; ++frame) {
        const double angle = 0.05 * frame;
        const double heading = angle + std::numbers::pi / 2;
        show({{Vec2{160, 120} + Vec2{std::cos(angle), std::sin(angle)} * 80, {heading, 30, 10}}},
             frame == 80 ? 60 : 1);
        if (frame < 5) continue;
        ASSERT_GT(std::cos(tracks[0].heading - heading), 0.98) << frame;
    }
}

TEST_F(Report, SmoothingCalmsARestingSubjectAndHardlyLagsAFastOne) {
    settings.smoothing = 0.5;
    std::mt19937 random(1);
    std::normal_distribution jitter(0.0, 1.0);
    double squares = 0;
    for (int frame = 0; frame < 200; ++frame) {
        show({{{40 + jitter(random), 120}}});
        squares += squared(tracks[0].center.x - 40);
    }
    EXPECT_LT(std::sqrt(squares / 200), 0.45);
    for (int x = 48; x <= 280; x += 8) show({{{1.0 * x, 120}}});
    EXPECT_NEAR(tracks[0].center.x, 280, 5);
}

void checkPromises(const Scenario& scene) {
    const std::vector<TrackId> ids = scene.ids();
    RC_ASSERT(std::ranges::adjacent_find(ids, std::greater_equal()) == ids.end());
    for (const TrackId id : scene.blobIds) RC_ASSERT(id == 0 || std::ranges::binary_search(ids, id));
    for (const Track& track : scene.tracks) {
        RC_ASSERT(std::isfinite(track.velocity.x + track.velocity.y + track.heading + track.ellipse.minor));
        RC_ASSERT(track.center.x >= 0 && track.center.x < scene.size.width);
        RC_ASSERT(track.center.y >= 0 && track.center.y < scene.size.height);
        RC_ASSERT(track.state != TrackState::seen || std::ranges::count(scene.blobIds, track.id) > 0);
    }
}

RC_GTEST_PROP(AnyScene, KeepsThePromisesAndIsTheSameOnDay90, (unsigned seed)) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    Scenario early{.size = {120, 90}, .period = fromSeconds(std::pow(10, between(-4, 3)))};
    early.settings.subjects = seed % 3 == 0 ? 4 : 0;
    early.settings.smoothing = seed % 2;
    Scenario late = early;
    late.time = std::chrono::days(90);
    std::vector<Figure> figures(12);
    for (Figure& figure : figures)
        figure = {{between(0, 120), between(0, 90)}, {between(0, 3), between(1, 40), between(0, 12)}};

    std::vector<TrackId> before;
    TrackId highest = 0;
    for (int frame = 0; frame < 40; ++frame) {
        for (Figure& figure : figures) {
            figure.center = figure.center + Vec2{between(-4, 4), between(-4, 4)};
            figure.luma = between(0, 1) < 0.1 ? 0 : 100;
        }
        early.show(figures);
        late.show(figures);
        RC_ASSERT(early.tracks == late.tracks);
        checkPromises(early);
        for (const TrackId id : early.ids()) {
            RC_ASSERT(id > highest || std::ranges::binary_search(before, id));
            highest = std::max(highest, id);
        }
        before = early.ids();
    }
}

}  // namespace
}  // namespace blobscope
