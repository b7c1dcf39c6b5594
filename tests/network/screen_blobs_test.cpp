#include "network/screen_blobs.hpp"

#include <gtest/gtest.h>

namespace blobscope {
namespace {

TEST(ScreenBlobs, AreTheSameForOneSceneInWideAndInSquarePixels) {
    const auto blobIn = [](int width, double pixelAspect) {
        const Size size{width, 100};
        const FrameResult result{.size = size,
                                 .tracks = {{.id = 1,
                                             .center = toPixels({0.3, 0.6}, size),
                                             .box = {20, 50, 20, 20},
                                             .ellipse = {0.5, 30, 10},
                                             .area = static_cast<std::uint32_t>(width),
                                             .heading = 0.5}}};
        const CalibrationSettings settings{.corners = {{0.1, 0.1}, {0.9, 0}, {1, 1}, {0, 0.8}},
                                           .distortion = 0.2};
        return toScreenBlobs(result, Calibration(settings, size, pixelAspect)).blobs.at(0);
    };
    const ScreenBlob square = blobIn(150, 1);
    const ScreenBlob wide = blobIn(100, 1.5);
    EXPECT_NEAR(wide.center.x, square.center.x, 1e-6);
    EXPECT_NEAR(wide.angle, square.angle, 1e-6);
    EXPECT_NEAR(wide.extent.x, square.extent.x, 1e-6);
    EXPECT_NEAR(wide.extent.y, square.extent.y, 1e-6);
    EXPECT_NEAR(wide.area, square.area, 1e-6);
}

}  // namespace
}  // namespace blobscope
