#include "analysis/point_picker.hpp"

#include <gtest/gtest.h>

#include <random>

#include "compute/device.hpp"
#include "detect/detector.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

Frame noiseWith(unsigned percentDark) {
    std::mt19937 random(percentDark);
    Frame frame = makeFrame({.size = {203, 97}});
    for (std::uint8_t& luma : frame.memory->bytes()) luma = random() % 100 < percentDark ? 0 : 255;
    return frame;
}

TEST(PointPicker, GivesThePointsThatTheDeviceDoes) {
    Detector detector(std::make_shared<Device>(chooseDevice("")));
    DetectSettings settings = withBuiltInPreset({}, "raw").detect;
    settings.minArea = 3;
    detector.start({}, settings);
    for (const unsigned percentDark : {0, 30, 60, 95, 100}) {
        for (const PointSet set : {PointSet::fill, PointSet::edge}) {
            for (const int limit : {0, 1, 77, 5000, 100'000}) {
                settings.pointSet = set;
                settings.maxPoints = limit;
                Detection found;
                detector.detect(noiseWith(percentDark), settings, {.runs = true, .points = true}, found);
                EXPECT_EQ(found.points.empty(), percentDark == 0);
                EXPECT_TRUE(pickPoints(found.runs, settings) == found.points)
                    << percentDark << "% dark, at most " << limit;
            }
        }
    }
}

}  // namespace
}  // namespace blobscope
