// Files whose subjects never leave their place, and what must not be taken for such subjects.

#include "detect/scene_fixture.hpp"

namespace blobscope {
namespace {

class PlainGround : public SceneFixture {
protected:
    static constexpr int frames = 12;

    // As a file: every frame is a sample, and then all are played.
    template <typename Picture>
    void playFile(const Picture& pictureAt) {
        std::vector<Frame> samples;
        samples.reserve(frames);
        for (int i = 0; i < frames; ++i) samples.push_back(shoot(pictureAt(i)));
        detector.start(samples, settings);
        for (int i = 0; i < frames; ++i) play(pictureAt(i));
    }

    // Each has two thirds of the contrast of the one before. Every third never moves.
    static std::vector<footage::Disc> crowdAt(int frame, float strongest, int count) {
        std::vector<footage::Disc> discs;
        discs.reserve(count);
        for (int i = 0; i < count; ++i) {
            const double crept = i % 3 != 2 ? std::floor(frame / 2.0) : 0;
            discs.push_back({{30 + 45 * (i % 5) + crept, 18.0 + 15 * i},
                             10,
                             1 + strongest * std::pow(2.0F / 3, static_cast<float>(i))});
        }
        return discs;
    }
};

TEST_F(PlainGround, DimSubjectsShowBesideBrightOnesOnANearlyBlackGround) {
    wall = 3;
    noise = 1;
    playFile([&](int frame) { return scene(crowdAt(frame, 60, 9)); });
    EXPECT_TRUE(finds(crowdAt(frames - 1, 60, 9)));
}

TEST_F(PlainGround, TheLightMayBeUneven) {
    wall = 120 + 0.4 * wall;
    noise = 1;
    playFile([&](int frame) { return scene(crowdAt(frame, -0.9F, 7)); });
    EXPECT_TRUE(finds(crowdAt(frames - 1, -0.9F, 7)));
}

TEST_F(PlainGround, RipplesAreNoFaintSubjects) {
    wall = 180;
    playFile([&](int frame) {
        cv::Mat1f ripples = 7 * footage::texture(size, 2, frame);
        ripples.rowRange(0, 160) = 0;
        return cv::Mat1f(scene({{{70.0 + frame, 80}}}) + ripples);
    });
    EXPECT_TRUE(finds({{{70.0 + frames - 1, 80}}}));
}

TEST_F(PlainGround, AShadowOverMostOfAWallIsNotTheGround) {
    wall = 190 + 10 * footage::texture(size, 1, 3);
    const int shaded = size.width * 3 / 5;
    playFile([&](int frame) {
        cv::Mat1f picture = wall.clone();
        if (frame >= frames / 3) picture.colRange(0, shaded) *= 0.35;
        return picture;
    });
    ASSERT_EQ(found.blobs.size(), 1);
    EXPECT_NEAR(found.blobs[0].center.x, shaded / 2.0, 3);
}

TEST_F(PlainGround, SubjectsWithAWaistStayWhole) {
    wall = 180;
    std::vector<footage::Disc> halves;
    for (int i = 0; i < 6; ++i) {
        for (const double x : {25.0, 41.0}) halves.push_back({{x + 35 * i, 25.0 + 28 * i}, 9});
    }
    playFile([&](int) { return scene(halves); });
    EXPECT_EQ(found.blobs.size(), 6);
}

}  // namespace
}  // namespace blobscope
