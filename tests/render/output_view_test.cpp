#include "render/output_view.hpp"

#include <gtest/gtest.h>

#include "geometry/calibration.hpp"
#include "render/gl_platform.hpp"
#include "render/stage.hpp"

namespace blobscope::test {
namespace {

class Projection : public testing::Test {
protected:
    Projection() {
        addBlob(result, 1, blob);
        addBlob(result, 0, {110, 70, 20, 20});
        settings.calibration = {.corners = {{0.1, 0.05}, {0.95, 0.15}, {0.9, 0.9}, {0.05, 0.95}},
                                .distortion = 0.15,
                                .mirror = true};
        settings.overlay.outputColor = {250, 200, 10};
        settings.overlay.outputBackground = {0, 0, 60};
    }

    Pixels shown(OutputStyle style) {
        settings.overlay.outputStyle = style;
        return capture(screen, [&] { view.draw(viewOf(result).result, settings, screen); });
    }

    // Holds every screen pixel that is clear of the blob's border against the inverse transform.
    void expectBlob(const Pixels& pixels, Rgb inside) const {
        const Calibration calibration(settings.calibration, result.size);
        for (int y = 0; y < screen.height; ++y)
            for (int x = 0; x < screen.width; ++x) {
                const Vec2 place =
                    calibration.fromScreen({(x + 0.5) / screen.width, (y + 0.5) / screen.height});
                const Vec2 offset = place - result.tracks[0].center;
                const double beyond =
                    std::max(std::abs(offset.x) - blob.width / 2.0, std::abs(offset.y) - blob.height / 2.0);
                if (std::abs(beyond) < 1.5) continue;
                ASSERT_EQ(pixels.at(x, y), beyond < 0 ? inside : settings.overlay.outputBackground)
                    << x << ' ' << y;
            }
    }

    const Size screen{320, 180};
    const Box blob{4, 20, 80, 40};  // partly off the screen
    OffscreenContext context;
    OutputView view;
    FrameResult result{.size = {160, 120}};
    Settings settings;
};

TEST_F(Projection, SilhouettesFollowTheCalibration) {
    expectBlob(shown(OutputStyle::silhouettes), settings.overlay.outputColor);
}

TEST_F(Projection, PointsFollowTheCalibrationAsItChanges) {
    expectBlob(shown(OutputStyle::points), settings.overlay.outputColor);
    settings.calibration.flip = true;
    expectBlob(shown(OutputStyle::points), settings.overlay.outputColor);
}

TEST_F(Projection, OutlinesAreHollow) {
    const Pixels pixels = shown(OutputStyle::outlines);
    expectBlob(pixels, settings.overlay.outputBackground);
    EXPECT_GT(pixels.countOtherThan(settings.overlay.outputBackground, wholeOf(screen)), 700);
}

TEST_F(Projection, IsBlankWithoutAResult) {
    const Pixels pixels = capture(screen, [&] { view.draw(nullptr, settings, screen); });
    EXPECT_EQ(pixels.countOtherThan(settings.overlay.outputBackground, wholeOf(screen)), 0);
}

}  // namespace
}  // namespace blobscope::test
