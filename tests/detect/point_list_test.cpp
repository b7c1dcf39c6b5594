#include "detect/device_scene.hpp"
#include "detect/finder_fixture.hpp"

namespace blobscope {
namespace {

using PlainPoint = std::tuple<int, int, std::uint32_t>;  // y, x, blob

std::vector<PlainPoint> pointsOfRuns(const std::vector<Run>& runs) {
    std::vector<PlainPoint> points;
    for (const Run& run : runs) {
        for (std::uint32_t i = 0; i < run.length; ++i) points.emplace_back(run.y, run.x + i, run.blob);
    }
    return points;
}

class PointLists : public FinderFixture {
protected:
    std::vector<PlainPoint> scattered(const DeviceScene& scene) {
        std::vector<PointVertex> vertices(scene.picture.layout.size.area());
        std::array<cl_uint, 4> command{};
        const cl::Buffer vertexBuffer = device.makeBuffer(vertices.size() * sizeof(PointVertex));
        const cl::Buffer commandBuffer = device.makeBuffer(sizeof command);
        SceneScatter(device).enqueue(queue, scene, vertexBuffer, commandBuffer);
        cl::copy(queue, commandBuffer, command.begin(), command.end());
        cl::copy(queue, vertexBuffer, vertices.begin(), vertices.end());
        EXPECT_EQ(command, (std::array<cl_uint, 4>{command[0], 1, 0, 0}));
        vertices.resize(command[0]);
        std::vector<PlainPoint> points;
        points.reserve(vertices.size());
        for (const PointVertex& vertex : vertices) points.emplace_back(vertex.y, vertex.x, vertex.blob);
        return points;
    }
};
INSTANTIATE_TEST_SUITE_P(GpuShape, PointLists, testing::ValuesIn(FinderFixture::shapes()));

TEST_P(PointLists, EdgesOfHardPatternsMatchOpenCv) {
    settings.pointSet = PointSet::edge;
    for (const Size size : {Size{1, 1}, {128, 33}, {201, 97}}) {
        for (const auto& [name, mask] : patterns::hard(size))
            EXPECT_EQ(differenceFromReference(mask), "") << name;
    }
}

TEST_P(PointLists, TheDisplayGetsWhatTheHostGets) {
    const Frame frame = frameOf(patterns::noise({190, 70}, 3, 0.4));
    for (const PointSet set : {PointSet::fill, PointSet::edge}) {
        for (const int minArea : {0, 20}) {
            for (const int maxPoints : {0, 777}) {
                settings.pointSet = set;
                settings.minArea = minArea;
                settings.maxPoints = maxPoints;
                const Detection found = find(frame, {.points = true, .scene = true});
                EXPECT_FALSE(found.points.empty());
                EXPECT_EQ(scattered(*found.scene), pointsOfRuns(found.points));
            }
        }
    }
}

TEST_P(PointLists, AHeldSceneOutlastsLaterFrames) {
    const Frame frame = frameOf(patterns::noise({100, 50}, 2, 0.3));
    const Detection held = find(frame, {.points = true, .scene = true});
    for (int seed = 2; seed < 5; ++seed)
        find(frameOf(patterns::noise({100, 50}, 1, 0.5, seed)), {.scene = true});
    EXPECT_EQ(scattered(*held.scene), pointsOfRuns(held.points));
    std::vector<std::uint8_t> picture(frame.layout.bytes());
    cl::copy(queue, held.scene->picture.pixels, picture.begin(), picture.end());
    EXPECT_TRUE(std::ranges::equal(picture, frame.memory->bytes()));
}

TEST_P(PointLists, ThinningTakesOnePointOfEachEqualStretch) {
    const Frame frame = frameOf(patterns::noise({211, 75}, 5, 0.6));
    const std::vector<PlainPoint> all = pointsOfRuns(find(frame).points);
    const std::size_t total = all.size();
    for (const std::size_t limit :
         {std::size_t{1}, std::size_t{100}, total / 2, total - 1, total, total + 1}) {
        settings.maxPoints = static_cast<int>(limit);
        const std::vector<PlainPoint> thinned = pointsOfRuns(find(frame).points);
        const std::size_t count = std::min(limit, total);
        ASSERT_EQ(thinned.size(), count);
        for (std::size_t i = 0; i < count; ++i) {
            ASSERT_TRUE(std::binary_search(all.begin() + i * total / count,
                                           all.begin() + (i + 1) * total / count, thinned[i]));
        }
    }
}

TEST_P(PointLists, ThinningDrawsNoStripes) {
    settings.maxPoints = 100;
    std::array<int, 4> quarters{};
    for (const auto& [y, x, blob] : pointsOfRuns(find(frameOf(cv::Mat1b(100, 200, 255))).points))
        ++quarters.at(x / 50);
    for (const int count : quarters) EXPECT_NEAR(count, 25, 2);
}

}  // namespace
}  // namespace blobscope
