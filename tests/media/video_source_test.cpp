#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <thread>

#include "media/clips.hpp"

namespace blobscope {
namespace {

using testing::HasSubstr;

struct Recipe {
    const char* file;
    const char* options;
};

// The samples must be the middle frames of 21 equal parts.
void expectSamplesByNumber(Source& source, const std::vector<Frame>& frames) {
    const std::vector<Frame> samples = source.sample();
    ASSERT_EQ(samples.size(), 21);
    for (std::size_t part = 0; part < samples.size(); ++part) {
        const std::size_t middle = (2 * part + 1) * frames.size() / 42;
        EXPECT_EQ(samples[part].index, middle);
        EXPECT_TRUE(lumaOf(samples[part]) == lumaOf(frames[middle])) << middle;
    }
}

class EveryKindOfVideo : public ClipTest, public testing::WithParamInterface<Recipe> {};

INSTANTIATE_TEST_SUITE_P(
    Containers, EveryKindOfVideo,
    testing::Values(Recipe{"b_frames.mp4", "-g 20 -bf 3"}, Recipe{"one_key.mp4", "-g 999 -sc_threshold 0"},
                    Recipe{"open_gop.mkv", "-g 20 -bf 3 -x264-params open-gop=1:b-adapt=0"},
                    Recipe{"hevc.mov",
                           "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=20"},
                    Recipe{"late.ts", "-c:v libx264 -g 20 -output_ts_offset 9000"},
                    Recipe{"interlaced.ts", "-c:v libx264 -g 20 -flags +ildct+ilme"},
                    Recipe{"no_stamps.h264", "-g 20"}, Recipe{"no_pts.avi", "-c:v libx264 -g 20 -bf 2"},
                    Recipe{"mpeg4.avi", "-c:v mpeg4 -bf 2"}, Recipe{"mjpeg.avi", "-c:v mjpeg"},
                    Recipe{"mpeg2.mpg", "-c:v mpeg2video -bf 2"},
                    Recipe{"vp9.webm", "-g 20 -deadline realtime"}, Recipe{"wmv2.wmv", "-c:v wmv2"},
                    Recipe{"flash.flv", "-c:v libx264 -g 20"}, Recipe{"raw.y4m", ""}),
    [](const auto& recipe) {
        return testing::PrintToString(recipe.index) +
               std::filesystem::path(recipe.param.file).stem().string();
    });

TEST_P(EveryKindOfVideo, ReadsSeeksAndSamplesExactly) {
    constexpr int count = 150;
    const auto [file, options] = GetParam();
    makeClip(count, fmt::format("{} {}", options, file));
    const auto [frames, error] = play(file);
    ASSERT_EQ(error, "");
    ASSERT_EQ(frames.size(), count);
    for (int i = 0; i < count; ++i) ASSERT_NEAR(toSeconds(frames[i].time), i / 25.0, 1e-3) << i;

    const auto source = openSource(file, {});
    const auto expectNext = [&, &frames = frames](std::int64_t index) {
        const Frame frame = source->read(allocateHostMemory, false).value_or(Frame());
        ASSERT_EQ(frame.index, index);
        EXPECT_EQ(frame.time, frames[index].time);
        EXPECT_TRUE(lumaOf(frame) == lumaOf(frames[index])) << index;
    };

    expectSamplesByNumber(*source, frames);
    expectNext(0);

    std::mt19937 random(1);
    for (int trial = 0; trial < 25; ++trial) {
        const std::int64_t index = trial == 0 ? 130 : static_cast<std::int64_t>(random() % (count - 1));
        source->seek(index);
        expectNext(index);
        expectNext(index + 1);
    }
    source->seek(10 * count);
    expectNext(count - 1);
    EXPECT_FALSE(source->read(allocateHostMemory, false));
    source->seek(0);
    expectNext(0);
}

class VideoFile : public ClipTest {};

TEST_F(VideoFile, GivesOnePictureTheSameLumaInEveryContainer) {
    makeClip(1, "-pix_fmt gray first.png");
    const std::vector<double> expected = lumaOf(play("first.png").frames.at(0));
    for (const Recipe recipe : {Recipe{"rgb.avi", "-c:v rawvideo -pix_fmt bgr24"},
                                {"deep.png", "-pix_fmt gray16be"},
                                {"grey.mkv", "-c:v ffv1"},
                                {"full.mp4", "-qp 0 -pix_fmt yuvj420p"},
                                {"grey.tif", ""},
                                {"grey.bmp", ""}}) {
        ffmpeg(fmt::format("-i first.png {} {}", recipe.options, recipe.file));
        EXPECT_TRUE(lumaOf(play(recipe.file).frames.at(0)) == expected) << recipe.file;
        EXPECT_TRUE(openSource(recipe.file, {})->info().singlePicture) << recipe.file;
    }
}

TEST_F(VideoFile, KeepsTheTimesOfAVariableRate) {
    makeClip(6, "-vf setpts=N*N -fps_mode passthrough uneven.mkv");
    const std::vector<Frame> frames = play("uneven.mkv").frames;
    ASSERT_EQ(frames.size(), 6);
    for (int i = 0; i < 6; ++i) EXPECT_EQ(frames[i].time, std::chrono::milliseconds(40 * i * i));
}

TEST_F(VideoFile, SeeksInAClipThatWasTrimmedWithoutEncoding) {
    makeClip(150, "-g 40 whole.mp4");
    ffmpeg("-ss 0.6 -i whole.mp4 -c copy trimmed.mp4");
    const auto source = openSource("trimmed.mp4", {});
    source->seek(110);
    EXPECT_TRUE(lumaOf(source->read(allocateHostMemory, false).value_or(Frame())) ==
                lumaOf(play("whole.mp4").frames.at(125)));
}

TEST_F(VideoFile, FollowsAChangeOfSizeAndKeepsTimeRising) {
    makeClip(5, "-c:v libx264 small.ts");
    makeClip(5, "-c:v libx264 -s 160x120 large.ts");
    shell("cat small.ts large.ts > joined.ts");
    const auto [frames, error] = play("joined.ts");
    EXPECT_EQ(error, "");
    ASSERT_EQ(frames.size(), 10);
    EXPECT_EQ(frames[4].layout.size, (Size{96, 64}));
    EXPECT_EQ(frames[5].layout.size, (Size{160, 120}));
    EXPECT_EQ(frames[9].time, std::chrono::milliseconds(360));
}

TEST_F(VideoFile, TakesItsTimesFromEachOfTwoJoinedFiles) {
    makeClip(50, "-c:v libx264 -output_ts_offset 9000 late.ts");
    makeClip(10, "-c:v libx264 -r 5 slow.ts");
    shell("cat late.ts slow.ts > joined.ts");
    const auto [frames, error] = play("joined.ts");
    EXPECT_EQ(error, "");
    ASSERT_EQ(frames.size(), 60);
    for (int i = 0; i < 10; ++i) EXPECT_NEAR(toSeconds(frames[50 + i].time), 2 + 0.2 * i, 0.01);
}

TEST_F(VideoFile, ShowsOneMomentOfAnInterlacedFrame) {
    ffmpeg(
        "-f lavfi -i color=s=64x48:r=50 -vf "
        "\"format=gray,geq='200-160*between(X,4*N,4*N+9)',format=yuv422p\" "
        "-frames:v 8 fields.y4m");
    const std::vector<Frame> fields = play("fields.y4m").frames;
    for (const Recipe recipe : {Recipe{"top.y4m", "-vf interlace=tff:0"},
                                {"bottom.mkv", "-vf interlace=bff:0 -c:v ffv1 -top 0"},
                                {"deep.mkv", "-vf interlace=tff:0 -c:v ffv1 -top 1 -pix_fmt yuv422p10le"},
                                {"packed.mov", "-vf interlace=tff:0 -c:v rawvideo -top 1 -pix_fmt uyvy422"},
                                {"h264.ts", "-vf interlace=tff:0 -c:v libx264 -qp 0 -flags +ildct -top 1"}}) {
        SCOPED_TRACE(recipe.file);
        ffmpeg(fmt::format("-i fields.y4m {} {}", recipe.options, recipe.file));
        const std::vector<Frame> frames = play(recipe.file).frames;
        ASSERT_EQ(frames.size(), 4);
        EXPECT_THAT(lumaOf(frames[2]), testing::Pointwise(testing::DoubleNear(1), lumaOf(fields[4])));
    }
}

TEST_F(VideoFile, KnowsTheShapeOfItsUprightPixels) {
    makeClip(2, "-vf setsar=3/2 wide.mp4");
    makeClip(2, "-c:v ffv1 -aspect 3:4 narrow.mkv");
    ffmpeg("-i wide.mp4 -c copy -metadata:s:v rotate=90 turned.mp4");
    EXPECT_DOUBLE_EQ(play("wide.mp4").frames.at(1).pixelAspect, 1.5);
    EXPECT_DOUBLE_EQ(play("narrow.mkv").frames.at(1).pixelAspect, 0.5);
    const Frame turned = play("turned.mp4").frames.at(1);
    EXPECT_DOUBLE_EQ(turned.pixelAspect, turned.layout.size.width == 64 ? 1 / 1.5 : 1.5);
}

TEST_F(VideoFile, NamesWhatIsWrongWithInputThatIsNoVideo) {
    shell("touch empty.mp4; seq 2000 > notes.txt; seq 2000 > fake.mp4; seq 2000 > fake.png; mkdir bare");
    ffmpeg("-f lavfi -i sine=d=0.1 sound.wav");
    makeClip(1, "half.jpg");
    std::filesystem::resize_file("half.jpg", std::filesystem::file_size("half.jpg") / 2);
    EXPECT_THAT(play("half.jpg").error, HasSubstr("cut off"));
    EXPECT_THAT(play("missing.mp4").error, HasSubstr("No such file"));
    EXPECT_THAT(play("empty.mp4").error, HasSubstr("is empty"));
    EXPECT_THAT(play("notes.txt").error, HasSubstr("a video or an image"));
    EXPECT_THAT(play("fake.mp4").error, HasSubstr("not a video"));
    EXPECT_THAT(play("fake.png").error, HasSubstr("no picture"));
    EXPECT_THAT(play("sound.wav").error, HasSubstr("no video"));
    EXPECT_THAT(play("bare").error, HasSubstr("no images"));
}

TEST_F(VideoFile, RefusesAPicturePastTheLimitFromItsHeader) {
    shell(
        "printf 'YUV4MPEG2 W12000 H12000 F25:1 Cmono\\nFRAME\\nabc' > huge.y4m; printf 'P5 20000 2 255\\n' > "
        "wide.pgm; head -c 40000 /dev/zero >> wide.pgm");
    EXPECT_THAT(play("huge.y4m").error, HasSubstr("12000x12000, past the limit"));
    shell("printf 'P5 50000 50000 255\\nabc' > vast.pgm");
    EXPECT_THAT(play("vast.pgm").error, HasSubstr("50000x50000, past the limit"));
    EXPECT_THAT(play("wide.pgm").error, HasSubstr("20000x2, past the limit"));
}

TEST_F(VideoFile, TakesOddNamesAsNames) {
    makeClip(3, "clip.mp4");
    makeClip(1, "picture.jpg");
    for (const char* stem : {"two words", "100%", "a%03d", "concat:x", "pipe:0", "-dash", "*?{", "影子"}) {
        std::filesystem::copy_file("clip.mp4", std::string(stem) + ".mp4");
        std::filesystem::copy_file("picture.jpg", std::string(stem) + ".jpg");
        EXPECT_EQ(play(std::string(stem) + ".mp4").frames.size(), 3) << stem;
        EXPECT_EQ(play(std::string(stem) + ".jpg").frames.size(), 1) << stem;
    }
}

TEST_F(VideoFile, LosesNoFrameOfAPipe) {
    makeClip(60, "clip.mkv");
    shell("mkfifo pipe; cat clip.mkv > pipe &");
    const auto [frames, error] = play("pipe");
    EXPECT_EQ(error, "");
    EXPECT_EQ(frames.size(), 60);
}

TEST_F(VideoFile, ReadsImagesFromAPipe) {
    for (const char* codec : {"png", "ppm", "mjpeg"}) {
        makeClip(7, fmt::format("-c:v {} -f image2pipe images", codec));
        shell(fmt::format("mkfifo {0}; cat images > {0} &", codec));
        const auto [frames, error] = play(codec);
        EXPECT_EQ(error, "") << codec;
        EXPECT_EQ(frames.size(), 7) << codec;
    }
}

TEST_F(VideoFile, KnowsASinglePictureInAPipe) {
    for (const char* file : {"one.png", "one.mkv", "one.y4m"}) {
        SCOPED_TRACE(file);
        makeClip(1, file);
        shell(fmt::format("rm -f pipe; mkfifo pipe; cat {} > pipe &", file));
        const auto source = openSource("pipe", {});
        EXPECT_TRUE(source->info().singlePicture);
        const std::vector<Frame> samples = source->sample();
        ASSERT_EQ(samples.size(), 1);
        EXPECT_TRUE(lumaOf(samples[0]) == lumaOf(play(file).frames.at(0)));
        EXPECT_TRUE(source->read(allocateHostMemory, false));
        EXPECT_FALSE(source->read(allocateHostMemory, false));
    }
}

TEST_F(VideoFile, AStopRequestEndsTheWaitForAPipe) {
    shell("mkfifo silent");
    std::stop_source stop;
    const std::jthread stopper([&] { stop.request_stop(); });
    EXPECT_THROW(openSource("silent", {}, stop.get_token()), Error);
}

}  // namespace
}  // namespace blobscope
