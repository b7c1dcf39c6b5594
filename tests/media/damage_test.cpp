#include <gmock/gmock.h>

#include "core/files.hpp"
#include "media/clips.hpp"

namespace blobscope {
namespace {

using testing::HasSubstr;

class DamagedVideo : public ClipTest {
protected:
    static constexpr std::size_t transportPacket = 188;

    static std::string makeWithSound(const std::string& output) {
        ffmpeg("-f lavfi -i testsrc2=s=96x64:r=25:d=4 -f lavfi -i sine=d=4:r=48000 " + output);
        return readFile(output.substr(output.rfind(' ') + 1), 1 << 26);
    }

    static Playback playBytes(const std::string& bytes, const std::string& name) {
        writeFileAtomically(name, bytes);
        return play(name);
    }
};

TEST_F(DamagedVideo, KeepsTheFramesBeforeACutAndReportsIt) {
    for (const std::string output :
         {"-movflags faststart a.mp4", "-movflags frag_keyframe+empty_moov -g 10 parts.mp4", "a.mkv", "a.avi",
          "-an a.y4m", "a.wmv", "a.nut", "-c:v libx264 -c:a aac a.flv", "-an a.gif", "-c:v libx264 a.ts",
          "a.m2ts", "a.ogv", "a.mxf"}) {
        SCOPED_TRACE(output);
        const std::string whole = makeWithSound(output);
        const std::string name = "cut" + endingOf(output);
        EXPECT_EQ(playBytes(whole, name).error, "");
        for (const int percent : {61, 67, 72, 79}) {
            const auto [frames, error] = playBytes(whole.substr(0, whole.size() * percent / 100 | 1), name);
            EXPECT_THAT(frames.size(), testing::AllOf(testing::Gt(30), testing::Lt(90)));
            EXPECT_THAT(error, HasSubstr("damaged or cut off")) << percent;
        }
    }
}

TEST_F(DamagedVideo, ReportsACutBetweenTwoFramesWhereTheFormatShowsIt) {
    for (const std::string file : {"a.flv", "a.gif", "a.avi"}) {
        makeClip(50, file);
        const std::string place =
            shell(fmt::format("ffprobe -v error -select_streams v -show_entries packet=pos -of csv=p=0 {} | "
                              "grep . | sed -n 31p",
                              file));
        const auto [frames, error] = playBytes(readFile(file, 1 << 26).substr(0, std::stoul(place)), file);
        EXPECT_EQ(frames.size(), 30) << file;
        EXPECT_THAT(error, HasSubstr("cut off")) << file;
    }
}

TEST_F(DamagedVideo, ReportsATransportStreamThatEndsWithinAFrame) {
    for (const std::string codec : {"libx264 -qp 5", "mpeg2video -q 1"}) {
        makeClip(20, fmt::format("-c:v {} -g 1 whole.ts", codec));
        const std::string whole = readFile("whole.ts", 1 << 26);
        EXPECT_THAT(playBytes(whole.substr(0, whole.size() - 4 * transportPacket), "cut.ts").error,
                    HasSubstr("cut off"))
            << codec;
    }
}

TEST_F(DamagedVideo, ReportsEveryHoleInATransportStream) {
    const std::string whole = makeWithSound("-c:v libx264 -g 5 whole.ts");
    for (std::size_t first = 100; first < 200; first += 3) {
        const std::size_t lost = 7 + first % 40;
        const auto [frames, error] = playBytes(
            whole.substr(0, first * transportPacket) + whole.substr((first + lost) * transportPacket),
            "holed.ts");
        EXPECT_THAT(error, HasSubstr("damaged")) << first;
        EXPECT_GT(frames.size(), 70) << first;
    }
}

TEST_F(DamagedVideo, IsNotWhatJoinedTransportStreamsAre) {
    const std::string first = makeWithSound("-c:v libx264 first.ts");
    for (const int start : {0, 4, 6, 1000}) {
        const std::string second =
            makeWithSound(fmt::format("-c:v libx264 -output_ts_offset {} second.ts", start));
        const auto [frames, error] = playBytes(first + second, "joined.ts");
        EXPECT_EQ(error, "") << start;
        EXPECT_EQ(frames.size(), 200) << start;
    }
}

TEST_F(DamagedVideo, ReadsOnPastDamageInTheMiddle) {
    makeClip(100, "-g 10 holed.mp4");
    std::string bytes = readFile("holed.mp4", 1 << 26);
    const auto [frames, error] = playBytes(bytes.replace(bytes.size() / 2, 2000, 2000, '\0'), "holed.mp4");
    EXPECT_THAT(error, HasSubstr("damaged"));
    ASSERT_GT(frames.size(), 80);
    EXPECT_EQ(frames.back().time, std::chrono::milliseconds(99 * 40));
}

}  // namespace
}  // namespace blobscope
