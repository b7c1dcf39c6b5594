#include "media/sampling.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "media/clips.hpp"

namespace blobscope {
namespace {

// The frames to decode for these samples, if key frames lie 250 apart.
std::int64_t decodingCost(const std::vector<std::int64_t>& numbers) {
    std::int64_t cost = 0;
    std::int64_t reached = -1;
    for (const std::int64_t number : numbers) {
        cost += std::min(number - reached, number % 250 + 1);
        reached = number;
    }
    return cost;
}

TEST(SampleNumbers, AreEvenInASmallVideo) {
    EXPECT_EQ(videoSampleNumbers(813, {640, 480}), spreadOver(813, 21));
    EXPECT_THAT(videoSampleNumbers(3, {640, 480}), testing::ElementsAre(0, 1, 2));
}

TEST(SampleNumbers, CoverALargeVideoForASmallShareOfDecodingIt) {
    for (const Size size : {Size{640, 480}, {1920, 1080}, {3840, 2160}, {8192, 8192}}) {
        for (std::int64_t frames = 1; frames < 200'000; frames += 1 + frames / 300) {
            SCOPED_TRACE(fmt::format("{} frames, {} wide", frames, size.width));
            const std::vector<std::int64_t> numbers = videoSampleNumbers(frames, size);
            ASSERT_EQ(numbers.size(), std::min<std::int64_t>(frames, sampleCount(size)));
            std::int64_t previous = -1;
            for (const std::int64_t number : numbers) {
                ASSERT_GT(number, previous);
                ASSERT_LE(number - previous, frames / 2 + 1);
                previous = number;
            }
            ASSERT_LT(numbers.back(), frames);
            ASSERT_GE(numbers.back(), frames / 2);
            if (frames > 750 && size.width >= 1920) {
                ASSERT_LT(decodingCost(numbers), frames / 5);
            }
        }
    }
}

class LargeVideo : public ClipTest {
protected:
    // Tiny frames count as 128x128, so this many are past the size of a small video.
    static constexpr int frameCount = 15'400;

    static void encode(const std::string& output) {
        if (!std::filesystem::exists("noise.y4m")) {
            ffmpeg(fmt::format(
                "-f lavfi -i color=gray:s=16x16:r=30000/1001 -vf noise=alls=20:allf=t -frames:v {} noise.y4m",
                frameCount));
        }
        ffmpeg("-i noise.y4m -threads 1 " + output);
    }

    static void expectSamples(const std::string& file, const std::vector<Frame>& frames) {
        SCOPED_TRACE(file);
        ASSERT_FALSE(isSmallVideo(std::ssize(frames), {16, 16}));
        const std::vector<std::int64_t> numbers = videoSampleNumbers(std::ssize(frames), {16, 16});
        const std::vector<Frame> samples = openSource(file, {})->sample();
        ASSERT_EQ(samples.size(), numbers.size());
        for (std::size_t i = 0; i < samples.size(); ++i) {
            EXPECT_EQ(samples[i].index, numbers[i]);
            EXPECT_TRUE(samples[i].layout.color);
            EXPECT_TRUE(lumaOf(samples[i]) == lumaOf(frames[numbers[i]])) << numbers[i];
            EXPECT_TRUE(chromaOf(samples[i]) == chromaOf(frames[numbers[i]])) << numbers[i];
        }
    }
};

TEST_F(LargeVideo, GivesTheSameSamplesInEveryLosslessEncoding) {
    encode("-c:v rawvideo raw.nut");
    const std::vector<Frame> frames = play("noise.y4m").frames;
    encode("-c:v ffv1 -g 7 ffv1.mkv");
    encode("-preset ultrafast -qp 0 default.mp4");
    encode("-c:v libx264 -preset ultrafast -qp 0 -g 37 short.ts");
    encode("-preset ultrafast -qp 0 -g 99999 one_key.mkv");
    encode("-preset ultrafast -qp 0 -g 90 no_stamps.h264");
    encode("-preset ultrafast -qp 0 -g 60 -vf 'setpts=PTS+N*N/9000' -fps_mode passthrough uneven.mkv");
    for (const char* file : {"noise.y4m", "raw.nut", "ffv1.mkv", "default.mp4", "short.ts", "one_key.mkv",
                             "no_stamps.h264", "uneven.mkv"})
        expectSamples(file, frames);
}

TEST_F(LargeVideo, IsSampledExactlyThoughItsFramesAreStoredOutOfOrder) {
    encode("-preset superfast -g 48 -bf 3 -x264-params open-gop=1:b-adapt=0:scenecut=0 open.ts");
    ffmpeg("-i open.ts -c copy open.h264 -c copy open.mp4");
    ffmpeg("-ss 0.7 -i open.mp4 -c copy trimmed.mp4");
    encode("-c:v mpeg2video -q 2 -bf 2 -sc_threshold 1000000000 open.mpg");
    encode("-c:v mpeg4 -q 2 -bf 2 -sc_threshold 1000000000 open.avi");
    shell("cat open.ts open.ts > joined.ts");
    for (const char* file :
         {"open.ts", "open.h264", "open.mp4", "trimmed.mp4", "open.mpg", "open.avi", "joined.ts"})
        expectSamples(file, play(file).frames);
}

}  // namespace
}  // namespace blobscope
