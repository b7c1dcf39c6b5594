#include <numbers>

#include "track/scenario.hpp"

namespace blobscope {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

struct Identity : testing::Test, Scenario {};

TEST(Crossing, TwinsKeepTheirIdsAndPlacesAtAnyAngleSizeAndRate) {
    for (const auto& [scale, rate] : {std::pair{1, 30}, {1, 10}, {1, 120}, {3, 30}}) {
        for (const double angle : {0.6, 1.57, 2.5, std::numbers::pi}) {
            Scenario scene{.size = {320 * scale, 240 * scale}, .period = fromSeconds(1.0 / rate)};
            const auto figure = [&, scale = scale](double heading, double travel) {
                return Figure{(Vec2{160, 120} + Vec2{std::cos(heading), std::sin(heading)} * travel) * scale,
                              {heading, 30.0 * scale, 16.0 * scale}};
            };
            std::vector<TrackId> ids;
            int merged = 0;
            for (int frame = -rate; frame <= rate; ++frame) {
                const std::vector figures{figure(0, 80.0 * frame / rate), figure(angle, 80.0 * frame / rate)};
                scene.show(figures);
                if (ids.empty()) ids = {scene.idAt(figures[0].center), scene.idAt(figures[1].center)};
                ASSERT_THAT(scene.ids(), ElementsAre(1, 2));
                for (int i = 0; i < 2; ++i)
                    ASSERT_LT(distance(scene.tracks[ids[i] - 1].center, figures[i].center), 4 * scale)
                        << angle << " at " << rate << " fps, frame " << frame;
                if (scene.blobIds.size() > 1) continue;
                ++merged;
                EXPECT_THAT(scene.blobIds, ElementsAre(1));
                EXPECT_THAT(scene.tracks, Each(Field(&Track::state, TrackState::merged)));
            }
            EXPECT_GT(merged, 0);
        }
    }
}

TEST_F(Identity, SubjectsThatTouchForLongAndTurnBackDoNotSwap) {
    const auto showApart = [&](double half, int frames) {
        show({{{160 - half, 120}}, {{160 + half, 120}}}, frames);
    };
    for (int half = 60; half > 12; half -= 2) showApart(half, 1);
    showApart(12, 600);
    EXPECT_THAT(tracks, Each(Field(&Track::state, TrackState::merged)));
    for (int half = 12; half <= 60; half += 2) showApart(half, 1);
    EXPECT_THAT(ids(), ElementsAre(1, 2));
    EXPECT_EQ(idAt({100, 120}), 1);
}

TEST(Evidence, SizeShapeOrBrightnessTellsWhoLeftWhichWay) {
    const Figure plain{{}, {0, 24, 24}, 100};
    for (Figure other :
         {Figure{{}, {0, 32, 32}, 100}, Figure{{}, {0, 34, 17}, 100}, Figure{{}, {0, 24, 24}, 180}}) {
        for (const double side : {-1.0, 1.0}) {
            Scenario scene;
            const auto showAt = [&](Vec2 offset, int frames) {
                other.center = Vec2{160, 120} + offset;
                scene.show({other, {Vec2{160, 120} - offset, plain.ellipse, plain.luma}}, frames);
            };
            for (int x = 80; x > 0; x -= 2) showAt({1.0 * x, 0}, 1);
            const TrackId id = scene.idAt({170, 120});
            showAt({}, 15);
            for (int y = 0; y < 60; y += 3) showAt({0, side * y}, 1);
            ASSERT_THAT(scene.ids(), ElementsAre(1, 2));
            EXPECT_EQ(scene.idAt(other.center), id) << other.ellipse.major << " " << side;
        }
    }
}

TEST_F(Identity, ASubjectCutByAPoleStaysOne) {
    for (int x = 80; x < 240; x += 2) {
        show({{{1.0 * x, 120}, {0, 50, 20}}, {{160, 120}, {0, 6, 400}, 0}});
        ASSERT_THAT(ids(), ElementsAre(1)) << x;
        ASSERT_THAT(blobIds, Each(1)) << x;
    }
}

TEST_F(Identity, TwoThatCameAsOneBecomeTwo) {
    show({{{150, 120}}, {{170, 120}}}, 30);
    for (int half = 10; half < 30; ++half) show({{{160.0 - half, 120}}, {{160.0 + half, 120}}});
    EXPECT_THAT(ids(), ElementsAre(1, 2));
    EXPECT_THAT(tracks, Each(Field(&Track::state, TrackState::seen)));
}

TEST_F(Identity, ATrackThatVanishesIntoAGrowingSubjectDoesNotRideAlongForEver) {
    settings.coveredTime = 1;
    const auto tall = [](double scale) {
        return Figure{{160, 120}, {std::numbers::pi / 2, 60 * scale, 20 * scale}};
    };
    show({tall(1)}, 30);
    for (int x = 300; x > 160; x -= 2) show({tall(1), {{1.0 * x, 120}, {0, 14, 14}}});
    EXPECT_THAT(ids(), ElementsAre(1, 2));
    for (int frame = 0; frame < 45; ++frame) show({tall(1 + 0.02 * frame)});
    EXPECT_THAT(ids(), ElementsAre(1));
}

TEST_F(Identity, AHiddenSubjectIsPredictedAndPickedUpAgain) {
    for (int frame = 0; frame < 60; ++frame) {
        const Vec2 place{40.0 + 4 * frame, 120};
        const bool hidden = frame >= 25 && frame < 40;
        show(hidden ? std::vector<Figure>{} : std::vector<Figure>{{place}});
        ASSERT_THAT(ids(), ElementsAre(1));
        EXPECT_EQ(tracks[0].state, hidden ? TrackState::predicted : TrackState::seen);
        EXPECT_LT(distance(tracks[0].center, place), 10);
    }
}

TEST_F(Identity, ALongAbsenceEndsTheTrackAndItsIdIsNotUsedAgain) {
    show({{{100, 100}}}, 60);
    show({}, 60);
    EXPECT_THAT(tracks, IsEmpty());
    show({{{100, 100}}}, 2);
    EXPECT_THAT(ids(), ElementsAre(2));
}

TEST_F(Identity, ASubjectThatLeavesThePictureEndsAtOnce) {
    for (int x = 200; x < 340; x += 4) show({{{1.0 * x, 120}}});
    show({});
    EXPECT_THAT(tracks, IsEmpty());
}

TEST_F(Identity, ARestingSubjectMayDart) {
    show({{{100, 100}}}, 300);
    for (int x = 120; x < 300; x += 20) show({{{1.0 * x, 100}}});
    EXPECT_THAT(ids(), ElementsAre(1));
}

TEST_F(Identity, AFlashOverTheWholePictureCostsNoId) {
    const std::vector<Figure> figures{{{60, 60}}, {{250, 180}}};
    show(figures, 30);
    show({{{160, 120}, {0, 900, 900}}}, 5);
    show(figures, 3);
    EXPECT_THAT(ids(), ElementsAre(1, 2));
    EXPECT_EQ(idAt({60, 60}), 1);
}

TEST_F(Identity, AKnownNumberOfSubjectsKeepsItsIdsThroughAnything) {
    settings.subjects = 2;
    const Figure speck{{20, 20}, {0, 4, 4}};
    show({speck, {{100, 60}}, {{200, 100}}}, 30);
    EXPECT_THAT(blobIds, ElementsAre(0, 1, 2));
    show({{{200, 100}}}, 300);
    EXPECT_THAT(ids(), ElementsAre(1, 2));
    show({{{200, 100}}, {{290, 220}}}, 10);
    EXPECT_THAT(blobIds, ElementsAre(2, 1));
}

}  // namespace
}  // namespace blobscope
