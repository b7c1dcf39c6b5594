#include "geometry/zones.hpp"

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "geometry/polygons.hpp"

namespace blobscope {
namespace {

class Zones : public testing::Test {
protected:
    ZoneState moveTo(double x) {
        const std::vector<Track> tracks{{.id = 7, .center = {x, 500}}};
        return counter_.update(zones_, tracks, {1000, 1000}).back();
    }

    std::vector<Zone> zones_{{"right", {{0.5, 0}, {1, 0}, {1, 1}, {0.5, 1}}}};
    ZoneCounter counter_;
};

TEST_F(Zones, CountEachVisit) {
    EXPECT_TRUE(moveTo(100).inside.empty());
    EXPECT_THAT(moveTo(600).entered, testing::ElementsAre(7));
    EXPECT_TRUE(moveTo(700).entered.empty());
    EXPECT_THAT(moveTo(100).left, testing::ElementsAre(7));
    EXPECT_EQ(moveTo(600).entries, 2);
    EXPECT_THAT(counter_.update(zones_, {}, {1000, 1000})[0].left, testing::ElementsAre(7));
}

TEST_F(Zones, TremblingOnTheBorderIsOneEntry) {
    for (int frame = 0; frame < 10; ++frame) moveTo(frame % 2 == 0 ? 501 : 498);
    EXPECT_EQ(moveTo(501).entries, 1);
}

TEST_F(Zones, KeepTheirCountsThroughEdits) {
    moveTo(600);
    zones_[0].polygon[0].x = 0.4;
    zones_.insert(zones_.begin(), {"new", {{0, 0}, {1, 0}, {1, 1}}});
    const ZoneState state = moveTo(600);
    EXPECT_EQ(state.entries, 1);
    EXPECT_TRUE(state.entered.empty());
}

TEST(Polygons, InsideAndDistanceAreOpenCvs) {
    cv::RNG random(1);
    const auto anyPoint = [&] { return cv::Point2f(random.uniform(0.F, 9.F), random.uniform(0.F, 9.F)); };
    for (int round = 0; round < 500; ++round) {
        std::vector<cv::Point2f> corners(3 + round % 6);
        std::ranges::generate(corners, anyPoint);
        Polygon polygon;
        for (const cv::Point2f& corner : corners) polygon.push_back({corner.x, corner.y});
        const cv::Point2f point = anyPoint();
        const double side = isInside({point.x, point.y}, polygon) ? 1 : -1;
        EXPECT_NEAR(side * distanceToBorder({point.x, point.y}, polygon),
                    cv::pointPolygonTest(corners, point, true), 1e-4);
    }
}

}  // namespace
}  // namespace blobscope
