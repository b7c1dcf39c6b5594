#include <rapidcheck.h>

#include <numeric>

#include "detect/finder_fixture.hpp"

namespace blobscope {
namespace {

class Labelling : public FinderFixture {};
INSTANTIATE_TEST_SUITE_P(GpuShape, Labelling, testing::ValuesIn(FinderFixture::shapes()));

TEST_P(Labelling, HardPatternsAtAwkwardSizesMatchOpenCv) {
    for (const Size size :
         {Size{1, 1}, {1, 67}, {131, 1}, {64, 64}, {128, 33}, {4099, 17}, {16384, 3}, {201, 97}}) {
        for (const auto& [name, mask] : patterns::hard(size)) {
            for (const Connectivity connectivity : {Connectivity::four, Connectivity::eight}) {
                settings.connectivity = connectivity;
                ASSERT_EQ(differenceFromReference(mask), "")
                    << name << " " << size.width << "x" << size.height;
            }
        }
    }
}

TEST_P(Labelling, AnyMaskAndSettingsMatchOpenCv) {
    EXPECT_TRUE(rc::check([&] {
        const auto between = [](int low, int high) {
            return *rc::gen::resize(100, rc::gen::inRange(low, high));
        };
        const Size size{between(1, 300), between(1, 100)};
        settings.connectivity = *rc::gen::element(Connectivity::four, Connectivity::eight);
        settings.pointSet = *rc::gen::element(PointSet::fill, PointSet::edge);
        settings.fillHoles = between(0, 3) == 0;
        settings.minArea = *rc::gen::element(0, 2, 30);
        settings.maxArea = *rc::gen::element(0, 0, 40, 500);
        const cv::Mat1b mask = patterns::noise(size, *rc::gen::element(1, 1, 2, 7, 70),
                                               between(0, 101) / 100.0, between(1, 1000));
        RC_ASSERT(differenceFromReference(mask, between(0, 2) == 1) == "");
    }));
}

TEST_P(Labelling, FillsHolesInHardPatterns) {
    settings.fillHoles = true;
    for (const auto& [name, mask] : patterns::hard({150, 70})) {
        EXPECT_EQ(differenceFromReference(mask), "") << name;
    }
}

TEST_P(Labelling, ThresholdsAreStrictAndTakeDecimals) {
    for (const bool deep : {false, true}) {
        const int samples = deep ? 65536 : 256;
        const Frame ramp = makeFrame({.size = {256, samples / 256}, .deep = deep}, device.frameAllocator());
        cv::Mat1i values(samples / 256, 256);
        std::iota(values.begin(), values.end(), 0);
        values.convertTo(patterns::lumaOf(ramp), deep ? CV_16U : CV_8U);
        const auto areaAt = [&](Polarity polarity, double threshold) {
            settings.polarity = polarity;
            settings.threshold = threshold;
            int area = 0;
            for (const Blob& blob : find(ramp, {}).blobs) area += static_cast<int>(blob.area);
            return area;
        };
        for (const double threshold : {-1.0, 0.0, 0.5, 2.01, 100.0, 254.5, 255.0, 256.0}) {
            int darker = 0;
            int brighter = 0;
            for (const int value : values) {
                const double luma = deep ? value / 257.0 : value;
                darker += luma < threshold;
                brighter += luma > threshold;
            }
            EXPECT_EQ(areaAt(Polarity::dark, threshold), darker) << threshold;
            EXPECT_EQ(areaAt(Polarity::bright, threshold), brighter) << threshold;
        }
    }
}

TEST_P(Labelling, TakesAGivenMaskOverTheThreshold) {
    const Frame frame = frameOf(patterns::noise({64, 2}, 1, 0.5));
    std::vector<cl_uint> words{0, 0x8000'0000, 0b0110, 0};
    const BitMask mask{{64, 2}, cl::Buffer(queue, words.begin(), words.end(), true)};
    Detection found;
    finder.find(uploader.upload(frame), &mask, settings, {.runs = true}, found);
    EXPECT_EQ(found.runs, (std::vector<blobscope::Run>{{63, 0, 1, 0}, {1, 1, 2, 1}}));
}

TEST_P(Labelling, SymmetricShapesHaveNoSkew) {
    cv::Mat1b mask = cv::Mat1b::zeros(50, 4000);
    mask(cv::Rect(3901, 7, 38, 38)) = 255;
    const Spread spread = find(frameOf(mask)).blobs.at(0).spread;
    EXPECT_EQ(spread.xy, 0);
    EXPECT_EQ(spread.xx, spread.yy);
}

class LargeLabelling : public FinderFixture {};
INSTANTIATE_TEST_SUITE_P(GpuShape, LargeLabelling, testing::Values(FinderFixture::shapes().front()));

TEST_P(LargeLabelling, HasNoCapOnComponents) {
    settings.connectivity = Connectivity::four;
    const Detection found = find(frameOf(patterns::chessboard({1920, 1080})));
    ASSERT_EQ(found.blobs.size(), 1'036'800);
    EXPECT_EQ(found.blobs.back().box, (Box{1919, 1079, 1, 1}));
    EXPECT_EQ(found.points.size(), 1'036'800);
}

TEST_P(LargeLabelling, NoiseOverAWholePictureMatchesOpenCv) {
    for (const double density : {0.3, 0.5}) {
        EXPECT_EQ(differenceFromReference(patterns::noise({1920, 1080}, 1, density)), "") << density;
    }
}

TEST_P(LargeLabelling, SumsDoNotOverflowAtTheLargestSize) {
    const Size size{maxPictureSide, maxPictureArea / maxPictureSide};
    const Frame frame = makeFrame({size}, device.frameAllocator());
    patterns::lumaOf(frame) = 127;
    const Blob blob = find(frame, {}).blobs.at(0);
    EXPECT_EQ(blob.area, size.area());
    EXPECT_EQ(blob.center, (Vec2{(size.width - 1) / 2.0, (size.height - 1) / 2.0}));
    EXPECT_NEAR(blob.spread.xx, size.width * (size.width / 12.0), 1e-3);
    EXPECT_EQ(blob.meanLuma, 127);
}

// Races show only on a GPU, which is also quick enough for many repeats.
TEST_P(LargeLabelling, RepeatsGiveIdenticalResults) {
    const bool gpu = device.info().gpu;
    for (const auto& [name, mask] : patterns::hard({400, 161})) {
        for (const Connectivity connectivity : {Connectivity::four, Connectivity::eight}) {
            settings.connectivity = connectivity;
            const Frame frame = frameOf(mask);
            const DeviceFrame picture = uploader.upload(frame);
            Detection first;
            Detection again;
            finder.find(picture, nullptr, settings, {.runs = true}, first);
            for (int repeat = 0; repeat < (gpu ? 1000 : 5); ++repeat) {
                finder.find(picture, nullptr, settings, {.runs = true}, again);
                ASSERT_TRUE(again.blobs == first.blobs && again.runs == first.runs) << name;
            }
            EXPECT_EQ(differenceFromReference(mask), "") << name;
        }
    }
}

}  // namespace
}  // namespace blobscope
