#include "track/scenario.hpp"

namespace blobscope {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

struct Wholes : testing::Test, Scenario {};

Figure disc(Vec2 place, double diameter = 16) {
    return {place, {0, diameter, diameter}};
}

TEST_F(Wholes, PiecesThatGrowTogetherBecomeOneWithinASecond) {
    const auto showGrown = [&](double diameter) {
        show({disc({140, 120}, diameter), disc({160, 118}, diameter), disc({180, 120}, diameter),
              disc({160, 138}, diameter)});
    };
    for (int frame = 0; frame < 10; ++frame) showGrown(14);
    ASSERT_THAT(tracks, SizeIs(4));
    for (int frame = 0; frame < 30; ++frame) showGrown(std::min(14.0 + frame, 30.0));
    ASSERT_THAT(tracks, SizeIs(1));
    EXPECT_EQ(tracks[0].state, TrackState::seen);
}

TEST_F(Wholes, PiecesThatMoveAsOneBecomeOneWithinASecond) {
    for (int frame = 0; frame < 30; ++frame) {
        const double x = 60.0 + 2 * frame;
        show({{{x, 120}, {0, 20, 12}}, {{x + 24, 120}, {0, 20, 12}}});
    }
    ASSERT_THAT(tracks, SizeIs(1));
    EXPECT_THAT(blobIds, Each(tracks[0].id));
}

TEST_F(Wholes, CompanionsThatGoAbreastStayTwo) {
    for (int frame = 0; frame < 90; ++frame) {
        const double x = 60.0 + 2 * frame;
        show({{{x, 110}, {0, 30, 12}}, {{x, 127}, {0, 30, 12}}});
    }
    EXPECT_THAT(ids(), ElementsAre(1, 2));
}

TEST_F(Wholes, ASmallSubjectThatHasLivedAloneOutlastsAVisitToALargeOne) {
    const Figure large = disc({200, 120}, 50);
    show({large, disc({40, 120}, 20)}, 100);
    const TrackId small = idAt({40, 120});
    for (int x = 40; x < 168; x += 2) show({large, disc({1.0 * x, 120}, 20)});
    show({large, disc({168, 120}, 20)}, 20);
    for (int x = 168; x > 100; x -= 2) show({large, disc({1.0 * x, 120}, 20)});
    EXPECT_EQ(idAt({100, 120}), small);
}

TEST_F(Wholes, APairThatArrivesTouchingIsTwoAndALargeSubjectIsOne) {
    for (int frame = 0; frame < 30; ++frame) {
        const double x = 40.0 + 2 * frame;
        show({disc({x, 20}), disc({x + 100, 60}), disc({x, 100}), disc({x + 100, 140}), disc({x + 100, 155}),
              disc({x, 200}, 23)});
    }
    ASSERT_THAT(tracks, SizeIs(6));
    for (const Vec2 place : {Vec2{198, 140}, Vec2{198, 155}}) {
        const Track& track = *std::ranges::find(tracks, idAt(place), &Track::id);
        EXPECT_EQ(track.state, TrackState::merged);
        EXPECT_LT(distance(track.center, place), 2);
    }
}

TEST_F(Wholes, AnOldTrackDoesNotLingerInsideALargerNewOne) {
    const Figure small = disc({160, 120}, 20);
    show({small}, 200);
    for (int x = 40; x < 160; x += 3) show({small, disc({1.0 * x, 120}, 40)});
    ASSERT_THAT(ids(), ElementsAre(1, 2));
    for (int frame = 0; frame < 200; ++frame) show({disc({160 + 30 * std::sin(frame / 8.0), 120}, 40)});
    EXPECT_THAT(ids(), ElementsAre(2));
}

TEST_F(Wholes, KnownIdsLeaveLitterForWhatMoves) {
    settings.subjects = 2;
    const std::vector<Figure> litter{{{30, 120}, {1.57, 120, 8}}, disc({280, 30}, 30)};
    show(litter, 20);
    for (int frame = 0; frame < 60; ++frame) {
        std::vector figures = litter;
        figures.push_back(disc({80.0 + 2 * frame, 100}));
        figures.push_back(disc({260.0 - 2 * frame, 180}));
        show(figures);
    }
    ASSERT_THAT(ids(), ElementsAre(1, 2));
    EXPECT_NE(idAt({198, 100}), idAt({142, 180}));
    EXPECT_THAT(tracks, Each(Field(&Track::area, testing::AllOf(testing::Gt(180), testing::Lt(260)))));
}

TEST_F(Wholes, AKnownIdComesBackToARestingSubjectAfterAPasserBy) {
    settings.subjects = 1;
    show({disc({280, 30})}, 100);
    for (int frame = 0; frame < 40; ++frame) show({disc({280, 30}), disc({20.0 + 5 * frame, 150})});
    show({disc({280, 30})}, 45);
    EXPECT_THAT(blobIds, ElementsAre(1));
}

TEST_F(Wholes, AKnownIdWaitsForItsSubjectAndDoesNotGoToAGiant) {
    settings.subjects = 1;
    for (int frame = 0; frame < 60; ++frame) show({disc({20.0 + 2 * frame, 20}, 10)});
    for (int frame = 0; frame < 60; ++frame) show({disc({100.0 + 2 * frame, 150}, 150)});
    EXPECT_THAT(blobIds, ElementsAre(0));
    for (int frame = 0; frame < 15; ++frame) show({disc({200.0 + 2 * frame, 20}, 10)});
    EXPECT_THAT(blobIds, ElementsAre(1));
}

}  // namespace
}  // namespace blobscope
