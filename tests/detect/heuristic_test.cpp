// For each part of the background model, a scene that comes out right with it and wrong without it.

#include "detect/scene_fixture.hpp"

namespace blobscope {
namespace {

class Heuristics : public SceneFixture {
protected:
    // `script` plays a scene from the start, and tells whether the result is right.
    template <typename Script>
    void expectNeeded(Heuristic heuristic, const Script& script) {
        detector.start({}, settings);
        EXPECT_TRUE(script());
        settings.without = {heuristic};
        detector.start({}, settings);
        EXPECT_FALSE(script());
    }

    cv::Mat1f disc(const footage::Disc& shape) const {
        return footage::withDiscs(cv::Mat1f(wall.size(), 1), {{shape.center, shape.radius, 2}}) - 1;
    }

    cv::Mat1f glow(Vec2 center, double width) const {
        cv::Mat1f light(wall.size());
        light.forEach([&](float& share, const int* at) {
            const Vec2 offset = Vec2{1.0 * at[1], 1.0 * at[0]} - center;
            share = std::exp(-dot(offset, offset) / (2 * width * width));
        });
        return light;
    }

    // Ripples over the lower third, anew in each frame.
    cv::Mat1f water(double strength) {
        cv::Mat1f ripples = strength * footage::texture(size, 0.8, 1000 + shots);
        ripples.rowRange(0, 2 * size.height / 3) = 0;
        return ripples;
    }

    const cv::Mat1f room = wall + 15 * footage::texture(size, 1.5, 7);
};

TEST_F(Heuristics, ColorFindsASubjectOfTheGroundsLuma) {
    expectNeeded(Heuristic::color, [&] {
        chroma = cv::Mat2f(wall.size(), {-15, -20});
        play(wall, 1);
        chroma.setTo(cv::Vec2f(-10, 40), disc(left) > 0);
        play(wall, 0.2);
        return finds({left});
    });
}

TEST_F(Heuristics, LocalNoiseTellsWaterFromAFaintSubjectBesideIt) {
    expectNeeded(Heuristic::localNoise, [&] {
        for (int i = 0; i < 40; ++i) play(wall + water(std::min(2.0 * i, 20.0)));
        play(wall + water(20) - 20 * disc(left));
        return finds({left});
    });
}

TEST_F(Heuristics, BlinksTeachTheNoiseOfWaterThatStartsSuddenly) {
    expectNeeded(Heuristic::blinks, [&] {
        play(wall, 1);
        for (int i = 0; i < 100; ++i) play(wall + water(20));
        return finds({});
    });
}

TEST_F(Heuristics, PoolingFindsASubjectAmongRipplesAsStrongAsItIs) {
    expectNeeded(Heuristic::pooling, [&] {
        for (int i = 0; i < 60; ++i) play(wall + water(std::min(1.0 * i, 14.0)));
        play(wall + water(14) - 45 * disc({{128, 160}, 25}));
        return found.blobs.size() == 1 && found.blobs[0].area > 1500;
    });
}

TEST_F(Heuristics, PeaksFindASpeckInALargePicture) {
    wall = footage::wall({1280, 960});
    expectNeeded(Heuristic::peaks, [&] {
        play(wall, 1);
        const footage::Disc fly{{643, 483}, 2, 0.6};
        play(scene({fly}), 0.3);
        return finds({fly});
    });
}

TEST_F(Heuristics, ExposureIsFollowedBehindASubject) {
    expectNeeded(Heuristic::exposure, [&] {
        play(room, 1);
        play(footage::withDiscs(room, {left}));
        play(footage::withDiscs(room, {left}) * 0.6);
        return finds({left});
    });
}

TEST_F(Heuristics, WhiteBalanceIsFollowed) {
    expectNeeded(Heuristic::whiteBalance, [&] {
        chroma = cv::Mat2f(wall.size(), {0, 0});
        play(wall, 1);
        cv::merge(std::vector<cv::Mat>{wall * 0.1, wall * -0.12}, chroma);
        play(scene({left}));
        return finds({left});
    });
}

TEST_F(Heuristics, FlickerBandsHideNoFaintSubject) {
    expectNeeded(Heuristic::flicker, [&] {
        for (int i = 0; i < 20; ++i) {
            cv::Mat1f picture = wall - (i > 15) * 25 * disc(right);
            for (int y = 0; y < picture.rows; ++y) picture.row(y) *= 1 + 0.1 * std::sin(0.1 * y + 2 * i);
            play(picture);
        }
        return finds({right});
    });
}

TEST_F(Heuristics, StabilisationFollowsAKnock) {
    expectNeeded(Heuristic::stabilisation, [&] {
        play(room, 1);
        cv::Mat1f knocked;
        cv::warpAffine(room, knocked, cv::Matx23d(1, 0, 7, 0, 1, -4), room.size(), cv::INTER_LINEAR,
                       cv::BORDER_REFLECT);
        play(footage::withDiscs(knocked, {left}));
        return finds({left});
    });
}

TEST_F(Heuristics, ShadeLeavesOutASoftShadowBesideItsSubject) {
    expectNeeded(Heuristic::shade, [&] {
        play(wall, 1);
        play(scene({left}), 0.3);
        play(scene({left}).mul(1 - 0.18 * glow(left.center + Vec2{22, 10}, 12)), 0.3);
        return finds({left});
    });
}

TEST_F(Heuristics, EnclosureFillsWhatLooksLikeShadeWithinASubject) {
    expectNeeded(Heuristic::enclosure, [&] {
        play(wall, 1);
        play(scene({{left.center, 25, 0.3F}, {left.center, 17, 0.85F}}), 0.3);
        return finds({{left.center, 25}});
    });
}

TEST_F(Heuristics, FaintPartsBelongToStrongOnes) {
    const footage::Disc body{{128, 96}, 25, 0.9F};
    expectNeeded(Heuristic::faintParts, [&] {
        play(wall, 1);
        play(scene({body, {{140, 96}, 8, 0.15F}}), 0.5);
        return found.blobs.size() == 1 && found.blobs[0].area > 0.9 * CV_PI * body.radius * body.radius;
    });
}

TEST_F(Heuristics, HysteresisDropsWhatIsNowhereStrong) {
    settings.minArea = 1;
    expectNeeded(Heuristic::hysteresis, [&] {
        play(wall, 2);
        play(wall - 16 * disc({left.center, 3}));
        return finds({});
    });
}

TEST_F(Heuristics, GhostsGo) {
    expectNeeded(Heuristic::ghosts, [&] {
        play(scene({left}), 1);
        play(scene({right}), 0.5);
        return finds({right});
    });
}

TEST_F(Heuristics, ALampIsNoSubject) {
    expectNeeded(Heuristic::lamps, [&] {
        play(wall, 1);
        play(wall.mul(1 + 0.6 * glow({230, 30}, 50)), 0.3);
        return finds({});
    });
}

TEST_F(Heuristics, AnotherSceneBecomesTheGround) {
    const cv::Mat1f infrared = wall + 25 * footage::texture(size, 4, 9);
    expectNeeded(Heuristic::sceneChange, [&] {
        play(room, 10);
        play(infrared, 1);
        play(infrared - 35 * disc(left));
        return finds({left});
    });
}

TEST_F(Heuristics, APlainGroundShowsSubjectsThatNeverMove) {
    wall = 150;
    expectNeeded(Heuristic::plainGround, [&] {
        detector.start(std::vector{shoot(scene({left})), shoot(scene({left})), shoot(scene({left}))},
                       settings);
        play(scene({left}));
        return finds({left});
    });
}

TEST_F(Heuristics, NecksPartRoundSubjectsThatTouch) {
    wall = 150;
    std::vector<footage::Disc> crowd{{{60, 100}}, {{83, 100}}, {{160, 130}}, {{176, 146}}};
    for (int i = 0; i < 6; ++i) crowd.insert(crowd.begin() + i, footage::Disc{{30.0 + 38 * i, 40}});
    expectNeeded(Heuristic::necks, [&] {
        detector.start(std::vector{shoot(scene(crowd)), shoot(scene(crowd)), shoot(scene(crowd))}, settings);
        play(scene(crowd));
        return finds(crowd);
    });
}

// The model is brought into the camera's light every minute.
TEST_F(Heuristics, ASubjectOutlastsMinutesOfDriftingLightAndColor) {
    for (int step = 0; step < 1300; ++step) {
        const cv::Mat1f picture = (step < 10 ? room : footage::withDiscs(room, {left})) * (1 - step * 0.0004);
        cv::merge(std::vector<cv::Mat>{picture * step * 1e-4, picture * 0.1}, chroma);
        play(picture);
        ASSERT_TRUE(step < 10 || finds({left})) << step;
    }
    cv::merge(std::vector<cv::Mat>{room * 0.48 * 0.13, room * 0.48 * 0.1}, chroma);
    play(room * 0.48);
    EXPECT_TRUE(finds({}));
}

}  // namespace
}  // namespace blobscope
