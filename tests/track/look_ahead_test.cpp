#include "track/look_ahead.hpp"

#include <rapidcheck/gtest.h>

#include <map>
#include <random>

#include "settings/settings.hpp"
#include "track/scenario.hpp"

namespace blobscope {
namespace {

using testing::SizeIs;

// Painted frames that are tracked with what follows them.
struct Film {
    // Each figure has a colour of its own, and a blob that of the nearest.
    void show(const std::vector<Figure>& figures) {
        const PaintedFrame painted(figures, size);
        auto frame = std::make_shared<FrameResult>(FrameResult{.time = period * shown++,
                                                               .size = size,
                                                               .settings = settings,
                                                               .blobs = painted.blobs,
                                                               .runs = painted.runs});
        for (const Blob& blob : frame->blobs) {
            const auto nearest = std::ranges::min_element(
                figures, {}, [&](const Figure& figure) { return distance(figure.center, blob.center); });
            Shading& shading = frame->shadings.emplace_back();
            shading.fill(static_cast<std::uint16_t>(4000 * (nearest - figures.begin()) + grain() % 200));
        }
        lookAhead.push(std::move(frame));
        collect();
    }

    void finish() {
        lookAhead.finish();
        collect();
    }

    void collect() {
        while (const auto frame = lookAhead.pop()) frames.push_back(frame);
    }

    const Track& trackAt(int frame, Vec2 place) const {
        return *std::ranges::min_element(frames[frame]->tracks, {},
                                         [&](const Track& track) { return distance(track.center, place); });
    }

    Size size{320, 240};
    Time period = fromSeconds(1.0 / 30);
    std::shared_ptr<Settings> settings = std::make_shared<Settings>();
    std::minstd_rand grain{1};
    int shown = 0;
    LookAhead lookAhead;
    std::vector<ResultPtr> frames;
};

struct LookingAhead : testing::Test, Film {};

Figure ball(Vec2 place, double diameter = 16) {
    return {place, {0, diameter, diameter}};
}

TEST_F(LookingAhead, ASubjectIsReportedFromItsFirstSightingToItsLast) {
    for (int frame = 0; frame < 80; ++frame)
        show(frame >= 10 && frame < 50 ? std::vector{ball({50.0 + frame, 100}, 4)} : std::vector<Figure>{});
    finish();
    ASSERT_THAT(frames, SizeIs(80));
    for (int frame = 0; frame < 80; ++frame) {
        const bool inView = frame >= 10 && frame < 50;
        ASSERT_THAT(frames[frame]->tracks, SizeIs(inView)) << frame;
        EXPECT_EQ(frames[frame]->blobIds, std::vector<TrackId>(inView, 1)) << frame;
    }
}

TEST_F(LookingAhead, AGapIsJoinedByAStraightLine) {
    const auto placeAt = [](int frame) { return Vec2{20.0 + 2 * frame, 60 + 0.5 * frame}; };
    for (int frame = 0; frame < 140; ++frame)
        show(frame < 50 || frame >= 90 ? std::vector{ball(placeAt(frame))} : std::vector<Figure>{});
    finish();
    for (int frame = 0; frame < 140; ++frame) {
        ASSERT_THAT(frames[frame]->tracks, SizeIs(1)) << frame;
        EXPECT_EQ(frames[frame]->tracks[0].id, 1);
        EXPECT_LT(distance(frames[frame]->tracks[0].center, placeAt(frame)), 1.5);
    }
}

TEST_F(LookingAhead, AGivenHiddenTimeLimitsTheGapsThatAreJoined) {
    settings->track.hiddenTime = 0.2;
    for (int frame = 0; frame < 100; ++frame)
        show(frame < 40 || frame >= 60 ? std::vector{ball({20.0 + 2 * frame, 60})} : std::vector<Figure>{});
    finish();
    EXPECT_EQ(trackAt(99, {}).id, 2);
}

TEST(Limits, AGivenReachOrSpeedHoldsForJoins) {
    for (const auto limit : {&TrackSettings::reach, &TrackSettings::speed}) {
        Film film;
        film.settings->track.*limit = 2;
        for (int frame = 0; frame < 80; ++frame) film.show({ball({frame < 40 ? 60.0 : 160.0, 100})});
        film.finish();
        EXPECT_EQ(film.trackAt(79, {160, 100}).id, 2);
    }
}

TEST_F(LookingAhead, AKnownIdStaysWithARestingSubjectWhileAnotherFlitsBy) {
    settings->track.subjects = 1;
    for (int frame = 0; frame < 100; ++frame) {
        std::vector figures{ball({280, 30})};
        if (frame >= 50 && frame < 64) figures.push_back(ball({8.0 * frame - 350, 150}));
        show(figures);
    }
    finish();
    for (int frame = 0; frame < 100; ++frame) ASSERT_NEAR(trackAt(frame, {}).center.y, 30, 1) << frame;
}

TEST(Colour, TellsWhoLeftWhichWay) {
    for (const double side : {-1.0, 1.0}) {
        Film film;
        const auto showAt = [&](Vec2 offset) {
            film.show({ball(Vec2{160, 120} + offset), ball(Vec2{160, 120} - offset)});
        };
        for (int x = 80; x > 0; x -= 2) showAt({1.0 * x, 0});
        for (int frame = 0; frame < 10; ++frame) showAt({});
        for (int y = 0; y < 80; y += 2) showAt({0, side * y});
        film.finish();
        EXPECT_EQ(film.trackAt(89, {160, 120 + side * 78}).id, film.trackAt(0, {240, 120}).id) << side;
    }
}

TEST_F(LookingAhead, TwoThatCameAsOneAreTwoFromTheStart) {
    for (int frame = 0; frame < 80; ++frame) {
        const double half = 7 + std::max(frame - 40, 0) * 0.5;
        show({ball({40.0 + 2 * frame, 120 - half}), ball({40.0 + 2 * frame, 120 + half})});
    }
    finish();
    for (const double side : {-1.0, 1.0}) {
        const Vec2 first{40, 120 + 7 * side};
        EXPECT_LT(distance(trackAt(0, first).center, first), 2);
        EXPECT_EQ(trackAt(0, first).id, trackAt(79, {198, 120 + 27 * side}).id);
    }
}

TEST_F(LookingAhead, AKnownIdIsKeptForTheSubjectThatComesLater) {
    settings->track.subjects = 1;
    for (int frame = 0; frame < 100; ++frame) {
        std::vector figures{ball({280, 30}, 20)};
        if (frame >= 30) figures.push_back(ball({2.0 * frame, 150}));
        show(figures);
    }
    finish();
    for (int frame = 0; frame < 100; ++frame) {
        ASSERT_THAT(frames[frame]->tracks, SizeIs(frame >= 30)) << frame;
        for (const Track& track : frames[frame]->tracks) EXPECT_NEAR(track.center.y, 150, 1);
    }
}

TEST_F(LookingAhead, HoldsABoundedNumberOfFramesAndKeepsIdsAcrossItsWindows) {
    size = {100, 100};
    for (int frame = 0; frame < 1200; ++frame) {
        const Vec2 place = Vec2{50, 50} + Vec2{std::cos(frame / 15.0), std::sin(frame / 15.0)} * 30;
        show(frame % 40 < 33 ? std::vector{ball(place, 10)} : std::vector<Figure>{});
        ASSERT_LE(shown - std::ssize(frames), 384);
    }
    finish();
    for (int frame = 0; frame < 1190; ++frame) {
        ASSERT_THAT(frames[frame]->tracks, SizeIs(1)) << frame;
        ASSERT_EQ(frames[frame]->tracks[0].id, 1) << frame;
    }
}

void checkRows(const FrameResult& frame, std::map<TrackId, Time>& lastRows, Time period) {
    std::vector<TrackId> ids;
    for (const Track& track : frame.tracks) {
        if (!ids.empty()) RC_ASSERT(track.id > ids.back());
        ids.push_back(track.id);
        RC_ASSERT(std::isfinite(track.velocity.x + track.velocity.y + track.heading + track.ellipse.minor));
        RC_ASSERT(track.center.x >= 0 && track.center.x < frame.size.width);
        RC_ASSERT(track.center.y >= 0 && track.center.y < frame.size.height);
        RC_ASSERT(track.state != TrackState::seen || std::ranges::count(frame.blobIds, track.id) > 0);
        RC_ASSERT(track.state != TrackState::predicted || lastRows.contains(track.id));
        Time& last = lastRows.try_emplace(track.id, frame.time - period).first->second;
        RC_ASSERT(std::exchange(last, frame.time) == frame.time - period);
    }
    RC_ASSERT(frame.blobIds.size() == frame.blobs.size());
    for (const TrackId id : frame.blobIds) RC_ASSERT(id == 0 || std::ranges::binary_search(ids, id));
}

RC_GTEST_PROP(AnyFilm, GivesEachTrackOneRowInEveryFrameOfItsLife, (unsigned seed)) {
    std::mt19937 random(seed);
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    Film film{.size = {80, 60}, .period = fromSeconds(std::pow(10, between(-3, 2)))};
    film.settings->track.subjects = seed % 3 == 0 ? 3 : 0;
    std::vector<Figure> figures(1 + random() % 8);
    for (Figure& figure : figures)
        figure = {{between(0, 80), between(0, 60)}, {between(0, 3), between(1, 24), between(0, 8)}};
    const int length = seed % 8 == 0 ? 550 : static_cast<int>(between(1, 60));
    for (int frame = 0; frame < length; ++frame) {
        for (Figure& figure : figures) {
            figure.center = clampedTo(figure.center + Vec2{between(-3, 3), between(-3, 3)}, {-8, -8, 96, 76});
            if (between(0, 1) < 0.08) figure.luma = 100 - figure.luma;
        }
        film.show(figures);
    }
    film.finish();
    RC_ASSERT(std::ssize(film.frames) == length);
    std::map<TrackId, Time> lastRows;
    for (const ResultPtr& frame : film.frames) checkRows(*frame, lastRows, film.period);
}

}  // namespace
}  // namespace blobscope
