#include <map>
#include <random>

#include "track/scenario.hpp"

namespace blobscope {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

Figure spot(Vec2 place, double diameter = 8) {
    return {place, {0, diameter, diameter}};
}

TEST(Priors, TheSamePicturesGiveTheSameLinksAtAnyRate) {
    std::vector<Scenario> scenes(4);
    scenes[1].period = std::chrono::minutes(5);
    scenes[2].period = std::chrono::microseconds(500);
    scenes[3].period = std::chrono::seconds(1);
    std::mt19937 random(1);
    std::normal_distribution step(0.0, 2.5);
    std::vector<Figure> figures(15);
    for (int i = 0; i < 15; ++i) figures[i] = spot({40.0 + 17 * i, 60.0 + 50 * (i % 3)}, 12);
    for (int frame = 0; frame < 150; ++frame) {
        for (Figure& figure : figures) {
            figure.center = figure.center + Vec2{step(random), step(random)};
            figure.luma = random() % 10 == 0 ? 0 : 100;
        }
        for (Scenario& scene : scenes) {
            scene.show(figures);
            ASSERT_EQ(scene.ids(), scenes[0].ids()) << frame;
            ASSERT_EQ(scene.blobIds, scenes[0].blobIds) << frame;
        }
    }
}

TEST(Priors, AnOddFirstStampDoesNotSetTheFramePeriod) {
    for (const int first : {1, 5000}) {
        FramePeriod period;
        period.count(std::chrono::milliseconds(first));
        for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(period.count(std::chrono::milliseconds(200)), 1);
        EXPECT_EQ(period.count(std::chrono::milliseconds(600)), 3);
    }
}

TEST(Priors, SpeedIsMeasuredUnlessItIsGiven) {
    for (const double step : {1.0, 4.0, 10.0}) {
        Scenario scene;
        for (int frame = 0; frame < 25; ++frame) scene.show({spot({20 + step * frame, 120})});
        // Twice the step, at 30 frames a second, in percent of the diagonal of 400.
        EXPECT_NEAR(scene.tracker.inForce().speed.value_or(0), 2 * step * 30 / 4, step);
        scene.settings.speed = 7;
        scene.show({});
        EXPECT_EQ(scene.tracker.inForce().speed, 7);
    }
}

TEST(Priors, InACrowdThatBarelyMovesNoIdJumpsToANewcomer) {
    Scenario scene;
    std::mt19937 random(2);
    std::normal_distribution jiggle(0.0, 0.4);
    std::vector<bool> lit(160, true);
    std::map<TrackId, Vec2> places;
    for (int frame = 0; frame < 150; ++frame) {
        std::vector<Figure> figures;
        for (int i = 0; i < 160; ++i) {
            if (random() % 30 == 0) lit[i].flip();
            const auto [row, column] = std::div(i, 16);
            if (lit[i])
                figures.push_back(
                    spot({10 + 20.0 * column + jiggle(random), 20 + 20.0 * row + jiggle(random)}, 5));
        }
        scene.show(figures);
        for (const Track& track : scene.tracks) {
            const Vec2 first = places.emplace(track.id, track.center).first->second;
            // It takes a few frames to learn that nothing darts.
            if (frame < 15) places[track.id] = track.center;
            ASSERT_TRUE(frame < 15 || distance(track.center, first) < 8) << frame;
        }
    }
}

TEST(Priors, ALoneSubjectKeepsItsIdWhenItBounces) {
    for (const double step : {3.0, 12.0, 40.0}) {
        Scenario scene;
        for (int frame = 0; frame < 100; ++frame) {
            const auto folded = [](double way, double room) {
                return 10 + std::abs(std::fmod(way, 2 * room) - room);
            };
            scene.show({spot({folded(step * frame, 300), folded(0.6 * step * frame, 220)})});
            ASSERT_THAT(scene.ids(), ElementsAre(1)) << step << " in frame " << frame;
        }
    }
}

TEST(Priors, SubjectsThatBlinkInTurnKeepTheirIds) {
    Scenario scene;
    for (int frame = 0; frame < 100; ++frame) {
        const Vec2 place{30.0 + 2 * frame, frame % 2 == 0 ? 60.0 : 180.0};
        scene.show({spot(place)});
        if (frame < 20) continue;
        ASSERT_THAT(scene.tracks, SizeIs(2)) << frame;
        ASSERT_NEAR(scene.tracks[0].center.y, 60, 1) << frame;
    }
}

TEST(Priors, LongPausesBetweenFlashesAreLearned) {
    Scenario scene;
    std::vector<TrackId> flashes;
    for (int frame = 0; frame < 250; ++frame) {
        scene.show(frame % 25 < 5 ? std::vector{spot({30.0 + frame, 120})} : std::vector<Figure>{});
        if (frame % 25 == 4) flashes.push_back(scene.blobIds[0]);
    }
    EXPECT_NE(flashes.back(), 0);
    EXPECT_EQ(flashes[2], flashes.back());
}

}  // namespace
}  // namespace blobscope
