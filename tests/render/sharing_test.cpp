#include <gtest/gtest.h>

#include <future>

#include "core/error.hpp"
#include "render/detected_views.hpp"
#include "render/gl_platform.hpp"

namespace blobscope::test {
namespace {

TEST(Sharing, FallsBackToCopyingWithItsReasonUnlessItIsDemanded) {
    const OffscreenContext context;
    const DisplayDevice off = openDisplayDevice("", Sharing::off);
    EXPECT_FALSE(off.shared);
    EXPECT_NE(off.device, nullptr);

    const DisplayDevice tried = openDisplayDevice("", Sharing::automatic);
    ASSERT_NE(tried.device, nullptr);
    EXPECT_EQ(tried.reason.empty(), tried.shared);
    if (tried.shared) return;
    EXPECT_THROW(openDisplayDevice("", Sharing::on), Error);
}

class SharedPath : public testing::Test {
protected:
    void SetUp() override {
        if (!window) GTEST_SKIP() << "there is no display";
        display = openDisplayDevice("", Sharing::automatic);
        if (!display.shared) GTEST_SKIP() << display.reason;
        detector = std::make_unique<Detector>(display.device);
        sharing = std::make_unique<Renderer>();
        sharing->setDevice(display);
        copying = std::make_unique<Renderer>();
    }

    void expectSamePixels(const View& view, const OverlaySettings& overlay) const {
        sharing->take(withoutHostCopies(view));
        copying->take(view);
        for (const double zoom : {0.4, 1.0, 1.7}) {
            const Pixels shared = drawFitted(*sharing, view.result->size, overlay, zoom);
            EXPECT_TRUE(shared == drawFitted(*copying, view.result->size, overlay, zoom)) << "zoom " << zoom;
            EXPECT_GT(shared.countOtherThan({}, wholeOf(shared.size)), shared.size.area() / 2);
        }
        EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_NO_ERROR));
    }

    HiddenWindow window;
    DisplayDevice display;
    std::unique_ptr<Detector> detector;
    std::unique_ptr<Renderer> sharing;
    std::unique_ptr<Renderer> copying;
};

TEST_F(SharedPath, DrawsTheCopyingPathsPixelsForEveryLayout) {
    for (const FrameLayout& layout : {FrameLayout{.size = {640, 480}},
                                      {.size = {333, 217}, .color = true},
                                      {.size = {701, 400}, .deep = true, .color = true},
                                      {.size = {1920, 1080}, .color = true, .matrix = ColorMatrix::bt709}}) {
        SCOPED_TRACE(layout.size.width);
        const Frame frame = discsFrame(*display.device, layout, {5, 3}, 24, {45, 40});
        expectSamePixels(detectedView(*detector, frame, darkPixels()), {});
    }
}

TEST_F(SharedPath, DrawsTheCopyingPathsPixelsForEveryPointList) {
    const Frame frame = discsFrame(*display.device, {{500, 300}}, {6, 4}, 20, {60, -50});
    for (const double threshold : {128.0, 200.0, 10.0, 255.0})  // discs, noise, nothing, everything
        for (const PointSet pointSet : {PointSet::fill, PointSet::edge})
            for (const int maxPoints : {0, 700}) {
                SCOPED_TRACE(testing::Message() << threshold << ' ' << maxPoints);
                DetectSettings settings = darkPixels();
                settings.threshold = threshold;
                settings.pointSet = pointSet;
                settings.maxPoints = maxPoints;
                OverlaySettings overlay = noLayers();
                overlay.points = true;
                overlay.pointSize = maxPoints > 0 ? 4.5 : 1;
                expectSamePixels(detectedView(*detector, frame, settings), overlay);
            }
}

TEST_F(SharedPath, KeepsAHeldSceneWhileLaterFramesAreDetected) {
    std::vector<View> views;
    for (int step = 0; step < 6; ++step) {
        const Frame frame = discsFrame(*display.device, {{640, 360}}, {3, 2}, 10 + 8 * step, {9.0 * step, 0});
        views.push_back(detectedView(*detector, frame, darkPixels()));
    }
    for (const View& view : views) expectSamePixels(view, {});
}

TEST_F(SharedPath, CopiesThePictureOfASceneFromAnotherDevice) {
    const DisplayDevice other = openDisplayDevice("", Sharing::off);
    Detector otherDetector(other.device);
    const View view =
        detectedView(otherDetector, discsFrame(*other.device, {{64, 64}}, {1, 1}, 9, {}), darkPixels());
    sharing->take(view);
    EXPECT_EQ(drawFitted(*sharing, {64, 64}, noLayers()).at(32, 32).red, 50);
}

TEST(Offscreen, DrawsOnAnotherThreadWhileAWindowIsOpen) {
    const HiddenWindow window;
    if (!window) GTEST_SKIP() << "there is no display";
    const auto shownLuma = [](std::uint8_t luma) {
        Renderer renderer;
        renderer.take(viewOf({.size = {8, 8}}, flatFrame({{8, 8}}, luma)));
        return drawFitted(renderer, {8, 8}, {}).at(3, 3).red;
    };
    auto offscreen = std::async(std::launch::async, [&] {
        const OffscreenContext context;
        return shownLuma(77);
    });
    EXPECT_EQ(shownLuma(150), 150);
    EXPECT_EQ(offscreen.get(), 77);
}

}  // namespace
}  // namespace blobscope::test
