#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "media/camera_mode.hpp"
#include "media/clips.hpp"
#include "media/frame_clock.hpp"
#include "settings/option.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

TEST(WithoutPassword, HidesLoginsAndLeavesTheRest) {
    EXPECT_EQ(withoutPassword("rtsp://ann:p@ss/w?rd@cam:554/live"), "rtsp://ann:***@cam:554/live");
    EXPECT_EQ(withoutPassword("http://cam/video?user=ann&PWD=a;b&size=2"),
              "http://cam/video?user=ann&PWD=***&size=2");
    EXPECT_EQ(withoutPassword("srt://cam:9000?passphrase=secret"), "srt://cam:9000?passphrase=***");
    EXPECT_EQ(withoutPassword("rtsp://cam/user=ann_password=x_channel=1"),
              "rtsp://cam/user=ann_password=***");
    EXPECT_THAT(withoutPassword("http://cam:80/video?pwd=a@secret"),
                testing::Not(testing::HasSubstr("secret")));
    EXPECT_THAT(withoutPassword("rtsp://ann:secret&pw=x@cam/live"),
                testing::Not(testing::HasSubstr("secret")));
    for (const char* plain : {"http://cam:8080/a.mp4", "a:b@c.mp4", "demo", "key=1.mp4"})
        EXPECT_EQ(withoutPassword(plain), plain);
}

TEST(FrameClock, ReplacesMissingEqualAndBackwardStamps) {
    using std::chrono::milliseconds;
    const Time day90 = std::chrono::days(90);
    FrameClock clock(10);
    EXPECT_EQ(clock.next(day90), milliseconds(0));
    EXPECT_EQ(clock.next(day90), milliseconds(100));
    EXPECT_EQ(clock.next(std::nullopt), milliseconds(200));
    EXPECT_EQ(clock.next(day90 + milliseconds(50)), milliseconds(300));
    EXPECT_EQ(clock.next(day90 + milliseconds(777)), milliseconds(777));
}

std::vector<int> millisecondsFor(const std::vector<int>& stamps) {
    FrameClock clock(10);
    std::vector<int> times(stamps.size());
    std::ranges::transform(stamps, times.begin(), [&](int stamp) {
        return clock.next(std::chrono::milliseconds(stamp)) / std::chrono::milliseconds(1);
    });
    return times;
}

TEST(FrameClock, GoesOnFromTheNewStampsAfterARestartOrALeap) {
    using testing::ElementsAre;
    EXPECT_THAT(millisecondsFor({9000, 9100, 0, 300, 600, 20, 70}),
                ElementsAre(0, 100, 200, 500, 800, 900, 950));
    EXPECT_THAT(millisecondsFor({0, 100, 7000, 7050, 300, 500}), ElementsAre(0, 100, 7000, 7050, 7150, 7350));
}

TEST(FrameClock, DoesNotDriftOnStampsThatAreOutOfOrder) {
    EXPECT_EQ(millisecondsFor({0, 300, 100, 200, 600, 400, 500, 900, 700, 800, 1200}).back(), 1200);
}

TEST(FrameClock, AlwaysRises) {
    EXPECT_TRUE(rc::check([](const std::vector<int>& stamps) {
        FrameClock clock(30);
        Time last(-1);
        for (const int stamp : stamps) {
            const Time time = clock.next(
                stamp % 5 == 0 ? std::nullopt : std::optional<Time>(std::chrono::milliseconds(stamp)));
            RC_ASSERT(time.count() > last.count());
            last = time;
        }
    }));
}

std::string modeFor(const SourceSettings& settings) {
    const std::vector<CameraMode> webcam{{"YUYV", {640, 480}, {30, 15}},
                                         {"YUYV", {1920, 1080}, {5}},
                                         {"MJPG", {640, 480}, {120, 30}},
                                         {"MJPG", {1920, 1080}, {60, 29.97}},
                                         {"MJPG", {3840, 2160}, {10, 15}}};
    const ModeChoice mode = chooseMode(webcam, settings, "webcam");
    return fmt::format("{} {} {}", mode.format, mode.size.width, mode.rate);
}

TEST(CameraMode, IsTheLargestThatHoldsTheRate) {
    EXPECT_EQ(modeFor({}), "MJPG 1920 29.97");
    EXPECT_EQ(modeFor({.cameraRate = 100}), "MJPG 640 120");
    EXPECT_EQ(modeFor({.cameraFormat = "yuyv"}), "YUYV 640 30");
    EXPECT_EQ(modeFor({.cameraSize = Size{640, 480}}), "YUYV 640 30");
    EXPECT_EQ(modeFor({.cameraSize = Size{3840, 2160}}), "MJPG 3840 15");
    EXPECT_THROW(modeFor({.cameraSize = Size{3840, 2160}, .cameraRate = 30}), UsageError);
}

TEST(Camera, ThatIsNotThereIsLostAndNoFailure) {
    EXPECT_THROW(openSource("/dev/v4l/by-id/no-such-camera", {}), SourceLost);
}

TEST(SourceOptions, ReadWhatPeopleType) {
    Settings settings;
    assign(settings, findOption("camera-size"), std::string("1280X720"));
    assign(settings, findOption("camera-format"), std::string("mjpeg"));
    assign(settings, findOption("camera-control"), std::vector<std::string>{"Gain = 7", "hue=-3"});
    EXPECT_EQ(settings.source, (SourceSettings{.cameraSize = Size{1280, 720},
                                               .cameraFormat = "MJPG",
                                               .cameraControls = {{"gain", 7}, {"hue", -3}}}));
    EXPECT_THROW(assign(settings, findOption("camera-size"), std::string("720p")), UsageError);
    EXPECT_THROW(assign(settings, findOption("camera-control"), std::vector<std::string>{"gain=0.5"}),
                 UsageError);
}

TEST(Demo, MovesAndRepeatsExactly) {
    const auto demo = openSource("demo", {});
    const std::vector<Frame> samples = demo->sample();
    ASSERT_GE(samples.size(), 15);
    demo->seek(samples[3].index);
    EXPECT_TRUE(lumaOf(demo->read(allocateHostMemory, true).value_or(Frame())) == lumaOf(samples[3]));
    EXPECT_FALSE(lumaOf(samples[3]) == lumaOf(samples[4]));
}

}  // namespace
}  // namespace blobscope
