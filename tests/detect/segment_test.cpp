// What the detector makes of whole scenes: light that changes, subjects that rest, and `auto`.

#include "core/error.hpp"
#include "detect/scene_fixture.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

using footage::Disc;

using Segment = SceneFixture;

TEST_F(Segment, NoiseOfAnyStrengthIsNoBlob) {
    for (const double deviation : {0.0, 3.0, 20.0}) {
        noise = deviation;
        detector.start({}, settings);
        for (int i = 0; i < 30; ++i) {
            play(wall);
            ASSERT_TRUE(finds({})) << deviation << " in frame " << i;
        }
        EXPECT_NEAR(inForce().threshold.value_or(0), 5 * std::max(deviation, 1.5), 2 + deviation);
    }
}

TEST_F(Segment, RatioSeesOneShadowAlikeInBrightAndDimParts) {
    settings = withPreset({}, "shadow").detect;
    settings.threshold = 35;
    play(wall, 1);
    const Disc dim{{20, 20}, 12, 0.5};
    const Disc bright{{128, 96}, 12, 0.5};
    play(scene({dim, bright, {{160, 120}, 12, 0.78F}}));
    EXPECT_TRUE(finds({dim, bright}));
    EXPECT_TRUE(detector.inspect({}).thresholdIsPercent);
}

TEST_F(Segment, ASubjectAtRestOutlastsFadingLight) {
    play(wall, 1);
    for (int step = 0; step < 150; ++step) {
        play(scene({left}) * (1 - step * 0.003));
        ASSERT_TRUE(finds({left})) << step;
    }
    play(wall * 0.55);
    EXPECT_TRUE(finds({}));
}

TEST_F(Segment, RecoversFromAChangeOfLightWithinHalfASecond) {
    cv::Mat1f glow(wall.size());
    glow.forEach([](float& gain, const int* at) {
        gain = std::exp(-(std::pow(at[1] - 230, 2) + std::pow(at[0] - 30, 2)) / (2 * 60 * 60));
    });
    const cv::Mat1f lit = scene({left});
    const std::vector<cv::Mat1f> changes{lit * 1.6, lit * 0.5, lit + 45, lit.mul(1 + 0.7 * glow),
                                         lit.mul(1 - 0.6 * glow)};
    for (std::size_t i = 0; i < changes.size(); ++i) {
        detector.start({}, settings);
        play(wall, 2);
        play(lit, 1);
        play(changes[i], 0.5);
        EXPECT_TRUE(finds({left})) << "change " << i;
        play(lit, 0.5);
        EXPECT_TRUE(finds({left})) << "after change " << i;
    }
}

TEST_F(Segment, StartsAfreshOnANewSceneOrSize) {
    play(cv::Mat1f::zeros(wall.size()), 0.5);
    play(wall, 1);
    EXPECT_TRUE(finds({}));
    wall = footage::wall({300, 200});
    play(wall, 1);
    play(scene({right}));
    EXPECT_TRUE(finds({right}));
}

TEST_F(Segment, ALargeSubjectIsNotAChangeOfLight) {
    play(wall, 1);
    const Disc giant{{128, 96}, 75};
    play(scene({giant}), 2);
    EXPECT_TRUE(finds({giant}));
}

TEST_F(Segment, ClearsTheGhostOfASubjectThatWasThereAtTheStart) {
    for (const Polarity polarity : {Polarity::automatic, Polarity::dark, Polarity::both}) {
        settings.polarity = polarity;
        detector.start({}, settings);
        play(scene({left}), 1);
        play(scene({right}), 0.6);
        EXPECT_TRUE(finds({right}));
        play(scene({left}));
        EXPECT_TRUE(finds({left}));
    }
}

TEST_F(Segment, SamplesRevealASubjectThatRestsForMostOfAFile) {
    for (const float shade : {0.4F, 1.5F}) {
        const Disc resting{{60, 60}, 12, shade};
        std::vector<Frame> samples;
        samples.reserve(11);
        for (int i = 0; i < 11; ++i) {
            samples.push_back(
                shoot(scene({i < 9 ? resting : Disc{{20.0 * i, 140}, 12, shade}}) * (1 - 0.02 * i)));
        }
        detector.start(samples, settings);
        play(scene({resting}));
        EXPECT_TRUE(finds({resting}));
        EXPECT_EQ(inForce().polarity, shade < 1 ? Polarity::dark : Polarity::bright);
    }
}

TEST_F(Segment, HoldTimeEndsARest) {
    settings.holdTime = 2;
    play(wall, 1);
    play(scene({left}), 1.8);
    EXPECT_TRUE(finds({left}));
    play(scene({left}), 0.5);
    EXPECT_TRUE(finds({}));
}

TEST_F(Segment, FindsTinySubjects) {
    play(wall, 2);
    const Disc tiny{{120, 90}, 2};
    play(scene({tiny}), 0.3);
    EXPECT_TRUE(finds({tiny}));
}

TEST_F(Segment, TouchFindsTipsAndNotThePalm) {
    settings = withPreset({}, "touch").detect;
    wall *= 0.4;
    play(wall, 1);
    cv::Mat1f hand = scene({{{128, 130}, 35, 2}, {{100, 60}, 4, 2}, {{150, 70}, 4, 2}});
    cv::GaussianBlur(hand, hand, {}, 1.5);
    play(hand, 0.3);
    EXPECT_TRUE(finds({{{100, 60}, 4}, {{150, 70}, 4}}));
}

TEST_F(Segment, ASinglePictureIsCutByLevelOrLocally) {
    const Disc spark{{200, 40}, 2, 2};
    playSinglePicture(scene({left, right}));
    EXPECT_EQ(inForce().mode, Mode::local);
    EXPECT_TRUE(finds({left, right}));

    wall = 100;
    for (const std::vector<Disc>& discs : {std::vector{left, right}, {spark}, {{{128, 96}, 70}}, {}}) {
        playSinglePicture(scene(discs));
        EXPECT_EQ(inForce().mode, Mode::level);
        EXPECT_TRUE(finds(discs));
    }
}

TEST_F(Segment, AGivenThresholdTakesEffectInEveryMode) {
    for (const Mode mode : {Mode::automatic, Mode::level, Mode::background, Mode::local, Mode::color}) {
        settings = {.mode = mode, .polarity = Polarity::dark, .threshold = 60, .color = {50, 50, 50}};
        detector.start({}, settings);
        play(cv::Mat1f(wall.size(), 200));
        play(footage::withDiscs(cv::Mat1f(wall.size(), 200),
                                {{left.center, 10, 0.2F}, {right.center, 10, 0.9F}}));
        EXPECT_EQ(inForce().threshold, 60);
        EXPECT_TRUE(finds({{left.center, 10}})) << static_cast<int>(mode);
    }
}

TEST_F(Segment, DeepFramesOfANarrowRangeAreSeenAndTracked) {
    deep = true;
    noise = 2 / 257.0;
    wall = 550 / 257.0;
    const Disc faint{left.center, 12, 490 / 550.0F};
    playSinglePicture(scene({faint}));
    EXPECT_TRUE(finds({faint}));
    EXPECT_NEAR(detector.inspect({}).lumaRange.black * 257, 484, 5);
    EXPECT_NEAR(detector.inspect({}).lumaRange.white * 257, 558, 5);

    detector.start({}, settings);
    play(wall, 1);
    play(scene({faint}), 2);
    EXPECT_TRUE(finds({faint}));
}

TEST_F(Segment, RedetectingLearnsNothing) {
    Detector undisturbed(device);
    Detection expected;
    for (int i = 0; i < 12; ++i) {
        Frame frame = shoot(scene({{{30.0 + 15 * i, 90}}}));
        frame.time = fromSeconds(i * period);
        undisturbed.detect(frame, settings, needs, expected);
        detector.detect(frame, settings, needs, found);
        ASSERT_EQ(found.blobs, expected.blobs);
        ASSERT_EQ(inForce(), undisturbed.inspect({}).inForce);
        detector.redetect({.mode = Mode::local, .blur = 2}, needs, found);
        detector.redetect({.threshold = 250}, needs, found);
        EXPECT_TRUE(finds({}));
    }
}

TEST_F(Segment, AFrozenBackgroundIsSavedAsItWasLoaded) {
    EXPECT_FALSE(detector.background());
    settings.freezeBackground = true;
    const Frame given = shoot(wall);
    detector.setBackground(given);
    play(scene({left}));
    EXPECT_TRUE(finds({left}));
    play(wall * 0.8, 1);
    const Frame saved = detector.background();
    for (int x = 0; x < size.width; ++x) ASSERT_EQ(saved.lumaAt(x, 80), given.lumaAt(x, 80));
}

TEST_F(Segment, ABackgroundOfAnotherSizeIsRefused) {
    const Frame small = shoot(footage::wall({64, 48}));
    detector.setBackground(small);
    EXPECT_THROW(play(wall), Error);
    play(wall);
    EXPECT_THROW(detector.setBackground(small), Error);
}

TEST_F(Segment, InspectionShowsEachStage) {
    noise = 0;
    wall = 100;
    settings = {.polarity = Polarity::dark, .threshold = 30};
    play(wall);
    for (const auto& [stage, inside, outside] :
         {std::tuple(Stage::background, 100, 100), {Stage::difference, 0, 128}, {Stage::mask, 255, 0}}) {
        play(scene({left}));
        const Inspection seen = detector.inspect({.histogram = true, .thumbnails = true, .stage = stage});
        EXPECT_NEAR(seen.stage.lumaAt(70, 80), inside, 1);
        EXPECT_NEAR(seen.stage.lumaAt(200, 20), outside, 1);
        EXPECT_NEAR(seen.thumbnails[static_cast<std::size_t>(stage)].lumaAt(52, 60), inside, 1);
        EXPECT_EQ(seen.histogram.counts[60], found.blobs.at(0).area);
    }
}

TEST_F(Segment, TheDifferenceIsShownInThePresentLight) {
    noise = 0;
    settings = {.threshold = 30};
    play(wall, 1);
    play(wall * 1.3);
    EXPECT_NEAR(detector.inspect({.stage = Stage::difference}).stage.lumaAt(128, 96), 128, 4);
}

// With no GPU, the processor runs the kernels in a GPU's shape.
TEST_F(Segment, EveryDeviceGivesTheSameBits) {
    DeviceInfo other = listDevices().back();
    if (!device->info().gpu) other.gpu = true;
    const auto otherDevice = std::make_shared<Device>(other);
    Detector twin(otherDevice);
    Detection expected;
    needs.runs = true;
    const Size odd{251, 187};
    const cv::Mat1f room = footage::wall(odd) + 12 * footage::texture(odd, 2, 1);
    cv::Mat2f colors;
    cv::merge(std::vector<cv::Mat>{9 * footage::texture(odd, 6, 2), 9 * footage::texture(odd, 6, 3)}, colors);
    // Subjects from the start, in fading and flickering light, before a shaking camera.
    const auto film = [&](int i) {
        cv::Mat1f picture = footage::withDiscs(room, {{{30.0 + 7 * i, 90}}, {{99, 20.0 + 5 * i}, 3, 1.5}});
        for (int y = 0; y < picture.rows; ++y)
            picture.row(y) *= 1 - 0.01 * i + (i > 20) * 0.1 * std::sin(0.1 * y + i);
        const cv::Matx23d shake(1, 0, (i > 10) * 2.5 * std::sin(i), 0, 1, (i > 15) * 5);
        cv::warpAffine(picture.clone(), picture, shake, picture.size(), cv::INTER_LINEAR, cv::BORDER_REFLECT);
        Frame frame = footage::frameOf(footage::withNoise(picture, noise, i), colors, allocateHostMemory);
        frame.time = fromSeconds(i * period);
        return frame;
    };
    const std::vector<Frame> samples{film(0), film(6), film(12), film(18), film(24)};
    for (const char* preset : {"auto", "people", "shadow", "touch", "particles"}) {
        for (const std::size_t sampleCount : {std::size_t{0}, samples.size()}) {
            settings = withPreset({}, preset).detect;
            detector.start(std::span(samples).first(sampleCount), settings);
            twin.start(std::span(samples).first(sampleCount), settings);
            for (int i = 0; i < 26; ++i) {
                detector.detect(film(i), settings, needs, found);
                twin.detect(film(i), settings, needs, expected);
                ASSERT_EQ(found.runs, expected.runs) << preset << " in frame " << i;
                ASSERT_EQ(inForce(), twin.inspect({}).inForce) << preset << " in frame " << i;
            }
        }
    }
}

}  // namespace
}  // namespace blobscope
