#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>
#include <random>

#include "render/gl_platform.hpp"
#include "render/stage.hpp"

namespace blobscope::test {
namespace {

class Picture : public testing::Test {
protected:
    Pixels shown(const Frame& frame, double zoom = 1, const OverlaySettings& overlay = noLayers()) {
        renderer.take(viewOf({.size = frame.layout.size}, frame));
        return drawFitted(renderer, frame.layout.size, overlay, zoom);
    }

    OffscreenContext context;
    Renderer renderer;
};

Frame noiseFrame(Size size) {
    Frame frame = makeFrame({size});
    std::ranges::generate(frame.memory->bytes(), std::mt19937(1));
    return frame;
}

Frame tintedFrame(ColorMatrix matrix, std::uint8_t luma, std::uint8_t cb, std::uint8_t cr) {
    Frame frame = flatFrame({.size = {2, 2}, .color = true, .matrix = matrix}, luma);
    frame.chromaRow(0)[0] = cb;
    frame.chromaRow(0)[1] = cr;
    return frame;
}

void expectColor(Rgb color, int red, int green, int blue) {
    EXPECT_NEAR(color.red, red, 1);
    EXPECT_NEAR(color.green, green, 1);
    EXPECT_NEAR(color.blue, blue, 1);
}

TEST_F(Picture, IsUprightAndExactAtFullSizeAndWhenMagnified) {
    const Frame frame = noiseFrame({67, 31});
    for (const int zoom : {1, 8}) {
        const Pixels pixels = shown(frame, zoom);
        for (int y = 0; y < pixels.size.height; ++y)
            for (int x = 0; x < pixels.size.width; ++x)
                ASSERT_EQ(pixels.at(x, y).green, frame.lumaAt(x / zoom, y / zoom)) << x << ' ' << y;
    }
}

TEST_F(Picture, AveragesEveryPixelAtAQuarterOfItsSize) {
    const Frame frame = noiseFrame({64, 64});
    cv::Mat expected;
    cv::resize(cv::Mat(64, 64, CV_8U, frame.lumaRow(0)), expected, {16, 16}, 0, 0, cv::INTER_AREA);
    const Pixels pixels = shown(frame, 0.25);
    for (int y = 0; y < 16; ++y)
        for (int x = 0; x < 16; ++x) ASSERT_NEAR(pixels.at(x, y).red, expected.at<uchar>(y, x), 2);
}

TEST_F(Picture, NeverShowsRowPadding) {
    for (const bool deep : {false, true})
        for (const double zoom : {0.3, 1.0, 3.0, 9.0}) {
            const Pixels pixels = shown(flatFrame({.size = {51, 21}, .deep = deep, .color = true}, 40), zoom);
            EXPECT_EQ(pixels.countOtherThan({40, 40, 40}, wholeOf(pixels.size)), 0) << zoom;
        }
}

TEST_F(Picture, ConvertsBt601AsOpenCvDoes) {
    std::mt19937 random(2);
    for (int round = 0; round < 50; ++round) {
        const cv::Vec3b yCrCb(random(), random(), random());
        cv::Mat3b rgb;
        cv::cvtColor(cv::Mat3b(1, 1, yCrCb), rgb, cv::COLOR_YCrCb2RGB);
        expectColor(shown(tintedFrame(ColorMatrix::bt601, yCrCb[0], yCrCb[2], yCrCb[1])).at(1, 1),
                    rgb(0, 0)[0], rgb(0, 0)[1], rgb(0, 0)[2]);
    }
}

TEST_F(Picture, FollowsTheFramesMatrix) {
    expectColor(shown(tintedFrame(ColorMatrix::bt709, 182, 30, 12)).at(0, 0), 0, 255, 0);
    expectColor(shown(tintedFrame(ColorMatrix::bt2020, 173, 36, 11)).at(0, 0), 0, 255, 0);
}

TEST_F(Picture, CanBeGreyDimmedOrHidden) {
    const Frame frame = tintedFrame(ColorMatrix::bt601, 100, 30, 200);
    OverlaySettings overlay = noLayers();
    overlay.picture = PictureStyle::grey;
    overlay.brightness = 50;
    expectColor(shown(frame, 1, overlay).at(0, 0), 50, 50, 50);
    overlay.picture = PictureStyle::none;
    expectColor(shown(frame, 1, overlay).at(0, 0), 0, 0, 0);
}

TEST_F(Picture, StretchesANarrowDeepRange) {
    View view = viewOf({.size = {3, 1}}, makeFrame({.size = {3, 1}, .deep = true}));
    std::ranges::copy(std::array<std::uint16_t, 3>{480, 500, 560}, view.picture.lumaRow<std::uint16_t>(0));
    view.inspection.lumaRange = {480 / 257.0, 560 / 257.0};
    renderer.take(view);
    const Pixels pixels = drawFitted(renderer, {3, 1}, noLayers());
    expectColor(pixels.at(0, 0), 0, 0, 0);
    expectColor(pixels.at(1, 0), 64, 64, 64);
    expectColor(pixels.at(2, 0), 255, 255, 255);
}

TEST_F(Picture, GivesWayToAStageWhateverTheLook) {
    View view = viewOf({.size = {8, 8}}, flatFrame({{8, 8}}, 10));
    view.inspection.stage = flatFrame({{8, 8}}, 200);
    renderer.take(view);
    OverlaySettings overlay = noLayers();
    overlay.picture = PictureStyle::none;
    expectColor(drawFitted(renderer, {8, 8}, overlay).at(4, 4), 200, 200, 200);
}

TEST_F(Picture, StaysInsideItsArea) {
    FrameResult result{.size = {40, 40}};
    addBlob(result, 1, {2, 2, 36, 36});
    renderer.take(viewOf(result, flatFrame({result.size}, 90)));
    const Size size{100, 80};
    const Box area{10, 5, 50, 30};
    const Rgb behind{1, 2, 3};
    const Pixels pixels = capture(
        size,
        [&] {
            renderer.draw({size, area, {{-20, -30}, 3}}, {});
        },
        behind);
    EXPECT_EQ(pixels.countOtherThan(behind, area), 50 * 30);
    EXPECT_EQ(pixels.countOtherThan(behind, wholeOf(size)), 50 * 30);
}

}  // namespace
}  // namespace blobscope::test
