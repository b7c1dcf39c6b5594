#include "media/video_encoder.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "media/clips.hpp"

namespace blobscope {
namespace {

class EncodedVideo : public ClipTest {
protected:
    static void encode(const std::string& path, Size size, const std::vector<double>& times,
                       const std::string& sound = {}, double statedRate = 25) {
        std::vector<std::uint8_t> rgba;
        for (std::size_t i = 0; i < size.area(); ++i) rgba.insert(rgba.end(), {200, 60, 30, 255});
        const bool fragmented = isWrittenInFragments(path);
        VideoEncoder encoder({fragmented ? "fragments" : path, path}, statedRate, sound);
        for (const double time : times) {
            encoder.write({.size = size, .planes = {rgba.data()}, .strides = {4 * size.width}},
                          fromSeconds(time));
        }
        encoder.close();
        if (fragmented) joinFragments("fragments", {path});
    }

    struct Sound {
        double length;
        double firstLoud;
    };

    static Sound listenTo(const std::string& path) {
        const std::string samples =
            ffmpeg(fmt::format("-i {} -af aresample=8000:async=1:first_pts=0 -ac 1 -f s8 -", path));
        const auto loud = std::ranges::find_if(samples, [](signed char sample) { return sample > 30; });
        return {static_cast<double>(samples.size()) / 8000,
                static_cast<double>(loud - samples.begin()) / 8000};
    }
};

TEST_F(EncodedVideo, HasEveryFrameAtItsTimeInEveryFormat) {
    const std::vector times{7.0, 7.04, 7.5, 7.52, 9.0};
    for (const char* path : {"a:b %d.mp4", "out.MOV", "out.mkv", "out.webm"}) {
        SCOPED_TRACE(path);
        encode(path, {64, 48}, times);
        const auto [frames, error] = play(path);
        EXPECT_EQ(error, "");
        ASSERT_EQ(frames.size(), times.size());
        for (std::size_t i = 0; i < times.size(); ++i)
            EXPECT_NEAR(toSeconds(frames[i].time), times[i] - 7, 1e-3);
    }
}

TEST_F(EncodedVideo, PlaysTimeLapsesAndHighSpeedFilmAtAnOrdinaryRate) {
    for (const double period : {86400.0, 300.0, 1 / 2000.0, 1e-6}) {
        for (const char* path : {"out.mp4", "out.mkv"}) {
            SCOPED_TRACE(fmt::format("{} s to {}", period, path));
            encode(path, {16, 16}, {0, period, 2 * period, 3 * period}, {}, 1 / period);
            const auto [frames, error] = play(path);
            EXPECT_EQ(error, "");
            ASSERT_EQ(frames.size(), 4);
            EXPECT_NEAR(toSeconds(frames.back().time), 3 / 25.0, 1e-3);
        }
    }
}

TEST_F(EncodedVideo, KeepsOrdinaryStampsWhateverRateIsStated) {
    encode("out.mp4", {16, 16}, {0, 0.1, 0.3}, {}, 1000);
    EXPECT_NEAR(toSeconds(play("out.mp4").frames.at(2).time), 0.3, 1e-3);
}

TEST_F(EncodedVideo, MayLastForHalfADay) {
    encode("out.mp4", {16, 16}, {0, 4 * 3600, 8 * 3600, 12 * 3600});
    EXPECT_NEAR(toSeconds(play("out.mp4").frames.at(3).time), 12 * 3600, 1e-3);
}

TEST_F(EncodedVideo, KeepsItsColourUpToTheEdgeOfAnOddSize) {
    encode("odd.mp4", {33, 21}, {0});
    const std::string rgb = ffmpeg("-i odd.mp4 -pix_fmt rgb24 -f rawvideo -");
    ASSERT_EQ(rgb.size(), 34 * 22 * 3);
    for (std::size_t i = 0; i < rgb.size(); ++i)
        ASSERT_NEAR(static_cast<std::uint8_t>(rgb[i]), (std::array{200, 60, 30}[i % 3]), 5) << i;
}

TEST_F(EncodedVideo, CarriesTheSourcesSoundInStep) {
    for (const std::string source :
         {"-c:a aac in.mp4", "-c:a pcm_u8 -ar 11025 in.avi", "-c:a ac3 -ac 2 -output_ts_offset 50 in.ts"}) {
        ffmpeg("-f lavfi -i testsrc2=s=64x48:d=4 -f lavfi -i 'aevalsrc=sin(3000*t)*gte(t\\,2.5):d=3' " +
               source);
        for (const auto& [path, start] : {std::pair("out.mp4", 0.0), {"out.webm", 2.0}}) {
            SCOPED_TRACE(source + " to " + path);
            encode(path, {64, 48}, {start, start + 1, 3.46}, source.substr(source.rfind(' ') + 1));
            const Sound sound = listenTo(path);
            EXPECT_NEAR(sound.firstLoud, 2.5 - start, 0.02);
            EXPECT_NEAR(sound.length, 3.5 - start, 0.05);
        }
    }
}

TEST_F(EncodedVideo, NeedsNoSoundInItsSource) {
    makeClip(2, "silent.mp4");
    for (const char* source : {"silent.mp4", ".", "demo"}) {
        encode("out.mp4", {16, 16}, {0, 1}, source);
        EXPECT_EQ(play("out.mp4").frames.size(), 2);
    }
}

TEST_F(EncodedVideo, ReportsWhatItCannotWrite) {
    EXPECT_THROW(checkVideoEnding("out.txt"), UsageError);
    EXPECT_THROW(encode("missing/out.mp4", {16, 16}, {0}), Error);
    std::filesystem::create_symlink("/dev/full", "full.mkv");
    EXPECT_THROW(encode("full.mkv", {16, 16}, {0}), Error);
}

}  // namespace
}  // namespace blobscope
