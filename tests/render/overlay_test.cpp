#include <gtest/gtest.h>

#include <random>

#include "render/gl_platform.hpp"
#include "render/stage.hpp"
#include "render/strokes.hpp"
#include "settings/option.hpp"

namespace blobscope::test {
namespace {

using namespace std::chrono_literals;

class Overlay : public testing::Test {
protected:
    static constexpr Size size{200, 120};
    static constexpr Rgb black{};

    Pixels shown(const FrameResult& result) {
        renderer.take(viewOf(result));
        return drawFitted(renderer, size, overlay);
    }

    // Track 1 goes to the right along y = 60, 100 pixels a second.
    Pixels afterWalk() {
        Pixels pixels;
        for (int frame = 0; frame <= 15; ++frame) {
            FrameResult result{.time = frame * 100ms, .size = size};
            addBlob(result, 1, {10 + 10 * frame, 58, 5, 5});
            pixels = shown(result);
        }
        return pixels;
    }

    OffscreenContext context;
    Renderer renderer;
    OverlaySettings overlay = noLayers();
};

TEST_F(Overlay, PointsAreExactlyTheRunsInTheirIdsColours) {
    overlay.points = true;
    FrameResult result{.size = size, .blobIds = {0, 1, 2, 900}};
    std::vector<Rgb> expected(size.area());
    std::mt19937 random(3);
    for (std::uint16_t y = 0; y < size.height; ++y)
        for (std::uint16_t x = random() % 2; x < size.width; x += random() % 3) {
            const blobscope::Run run{x, y, std::min<std::uint32_t>(1 + random() % 9, size.width - x),
                                     static_cast<std::uint32_t>(random() % 4)};
            result.points.push_back(run);
            std::fill_n(&expected[y * size.width + x], run.length, trackColor(result.idOf(run), overlay));
            x += run.length;
        }
    const Pixels pixels = shown(result);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            ASSERT_EQ(pixels.at(x, y), expected[y * size.width + x]) << x << ' ' << y;
}

TEST_F(Overlay, APointSizeTakesEffectWithoutANewView) {
    overlay.points = true;
    FrameResult result{.size = size};
    addBlob(result, 1, {50, 40, 1, 1});
    EXPECT_EQ(shown(result).countOtherThan(black, wholeOf(size)), 1);
    overlay.pointSize = 10;
    const Pixels pixels = drawFitted(renderer, size, overlay);
    EXPECT_NEAR(pixels.countOtherThan(black, wholeOf(size)), 79, 12);
    EXPECT_EQ(pixels.at(54, 40), trackColor(1, overlay));
    EXPECT_EQ(pixels.at(55, 45), black);
}

TEST_F(Overlay, FillLeavesHolesOpen) {
    overlay.fill = true;
    FrameResult result{.size = size};
    addBlob(result, 2, {20, 20, 80, 60});
    result.outlines[0].holes = {borderOf({40, 40, 20, 20})};
    const Pixels pixels = shown(result);
    EXPECT_EQ(pixels.countOtherThan(trackColor(2, overlay), {20, 20, 80, 60}), 20 * 20);
    EXPECT_EQ(pixels.countOtherThan(black, {41, 41, 18, 18}), 0);
    EXPECT_EQ(pixels.countOtherThan(black, {101, 0, 99, 120}), 0);
}

TEST_F(Overlay, OutlinesRunAlongTheBorder) {
    overlay.outlines = true;
    FrameResult result{.size = size};
    addBlob(result, 3, {20, 20, 80, 60});
    const Pixels pixels = shown(result);
    for (const Box side : {Box{20, 19, 80, 2}, Box{20, 79, 80, 2}, Box{19, 20, 2, 60}, Box{99, 20, 2, 60}})
        EXPECT_EQ(pixels.countOtherThan(trackColor(3, overlay), side), 0);
    EXPECT_EQ(pixels.countOtherThan(black, {22, 22, 76, 56}), 0);
}

TEST_F(Overlay, WhiteLinesShowOnAWhitePicture) {
    overlay.outlines = true;
    overlay.coloring = Coloring::single;
    FrameResult result{.size = size};
    addBlob(result, 1, {20, 20, 80, 60});
    renderer.take(viewOf(result, flatFrame({size}, 255)));
    EXPECT_LT(drawFitted(renderer, size, overlay).at(50, 18).green, 180);
}

TEST_F(Overlay, TranslucentLinesAreEvenAtTheirJoints) {
    Strokes strokes;
    strokes.line({{10, 10}, {14, 10}, {30, 10}, {30, 30}}, {8, {{255, 255, 255}, 128}});
    strokes.circle({70, 30}, 20, {8, {{255, 255, 255}, 128}});
    StrokePass pass;
    const Pixels pixels = capture(size, [&] { pass.draw(strokes, size); });
    for (int y = 0; y < 60; ++y)
        for (int x = 0; x < 100; ++x) {
            ASSERT_LE(pixels.at(x, y).red, 128) << x << ' ' << y;
            const bool onCircle = std::abs(std::hypot(x + 0.5 - 70, y + 0.5 - 30) - 20) < 3;
            ASSERT_TRUE(!onCircle || pixels.at(x, y).red == 128) << x << ' ' << y;
        }
    EXPECT_EQ(pixels.countOtherThan({128, 128, 128}, {10, 7, 22, 6}), 0);
}

TEST_F(Overlay, TrailsReachBackAsFarAsSetAndFade) {
    overlay.trails = true;
    overlay.trailLength = 1;
    const Pixels pixels = afterWalk();
    EXPECT_GT(pixels.at(155, 60).blue, 240);
    EXPECT_GT(pixels.at(80, 60).blue, 20);
    EXPECT_LT(pixels.at(80, 60).blue, 128);
    EXPECT_EQ(pixels.countOtherThan(black, {0, 0, 58, 120}), 0);
}

TEST_F(Overlay, TheSelectedTrackShowsItsWholePath) {
    afterWalk();
    const Pixels pixels = capture(size, [&] { renderer.draw({size, wholeOf(size)}, overlay, 1); });
    EXPECT_EQ(pixels.countOtherThan(trackColor(1, overlay), {13, 60, 130, 1}), 0);
}

TEST_F(Overlay, ARestartForgetsTrails) {
    overlay.trails = true;
    afterWalk();
    FrameResult result{.time = 2s, .size = size};
    addBlob(result, 1, {5, 5, 5, 5});
    View view = viewOf(result);
    view.restarted = true;
    renderer.take(view);
    EXPECT_EQ(drawFitted(renderer, size, overlay).countOtherThan(black, wholeOf(size)), 0);
}

TEST_F(Overlay, LinksJoinOnlyNearTracks) {
    FrameResult result{.size = size};
    for (const int left : {10, 40, 150}) addBlob(result, left, {left, 58, 5, 5});
    overlay.links = true;
    overlay.linkDistance = 30;
    const Pixels pixels = shown(result);
    EXPECT_EQ(pixels.countOtherThan(black, {15, 60, 25, 1}), 25);
    EXPECT_EQ(pixels.countOtherThan(black, {50, 0, 150, 120}), 0);
}

TEST_F(Overlay, VelocityPointsHalfASecondAhead) {
    overlay.velocity = true;
    FrameResult result{.size = size};
    addBlob(result, 1, {48, 18, 5, 5});
    result.tracks[0].velocity = {0, 120};
    const Pixels pixels = shown(result);
    EXPECT_EQ(pixels.countOtherThan(trackColor(1, overlay), {50, 21, 1, 45}), 0);
    EXPECT_NE(pixels.at(50, 80), black);
    EXPECT_EQ(pixels.countOtherThan(black, {0, 84, 200, 36}), 0);
}

TEST_F(Overlay, LabelsStayInThePictureAndOffEachOther) {
    overlay.labels = LabelStyle::id;
    FrameResult result{.size = size};
    addBlob(result, 1, {197, 0, 3, 3});
    const Pixels alone = shown(result);
    const Box corner{180, 0, 20, 12};
    EXPECT_GT(alone.countOtherThan(black, corner), 120);
    for (TrackId id = 2; id < 9; ++id) addBlob(result, id, {197, 0, 3, 3});
    const Pixels crowded = shown(result);
    for (int y = 0; y < corner.height; ++y)
        for (int x = corner.left; x < size.width; ++x) ASSERT_EQ(crowded.at(x, y), alone.at(x, y));
}

TEST_F(Overlay, EachLookIsItsOwnAndDrawsWithoutGlErrors) {
    FrameResult result{.size = size};
    addBlob(result, 1, {20, 40, 50, 40});
    addBlob(result, 2, {80, 50, 30, 40});
    const Option& look = findOption("look");
    std::vector<Pixels> pictures;
    for (const std::string_view name : look.field.choices) {
        if (name == "custom") continue;
        Settings settings;
        assign(settings, look, std::string(name));
        EXPECT_EQ(toText(look.field.get(settings)), name);
        overlay = settings.overlay;
        pictures.push_back(shown(result));
        EXPECT_EQ(std::ranges::count(pictures, pictures.back()), 1) << name;
        EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_NO_ERROR)) << name;
    }
}

}  // namespace
}  // namespace blobscope::test
