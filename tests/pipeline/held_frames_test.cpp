#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>
#include <numeric>

#include "compute/device.hpp"
#include "pipeline/session.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

constexpr int clipFrames = 60;

struct Received {
    std::vector<ResultPtr> results;
    Needs needs;
    int framesHeld = 0;
    bool deviceFails = false;
    std::function<void()> atTenthHeldFrame = [] {};
};

class ScriptedSink final : public Sink {
public:
    explicit ScriptedSink(Received& received) : received_(received) {}

    // Asked as a frame's analysis begins, so it can fail in the device's place.
    Needs needs(const Settings& /*settings*/) const override {
        if (std::exchange(received_.deviceFails, false)) throw cl::Error(CL_OUT_OF_RESOURCES, "clFinish");
        return received_.needs;
    }
    void push(const Frame& /*picture*/, const ResultPtr& result, Pace /*pace*/) override {
        received_.results.push_back(result);
    }
    void check() override {
        if (++received_.framesHeld == 10) received_.atTenthHeldFrame();
    }
    void close() override {}
    SinkStatus status() const override { return {}; }

private:
    Received& received_;
};

class HeldFrames : public testing::Test {
protected:
    // A dark square of 12 pixels crosses a bright wall.
    void SetUp() override {
        std::ofstream clip(path_, std::ios::binary);
        clip << "YUV4MPEG2 W96 H48 F30:1 Cmono\n";
        for (int frame = 0; frame < clipFrames; ++frame) {
            std::string luma(std::size_t{96} * 48, '\xc8');
            for (int y = 18; y < 30; ++y) luma.replace(96 * y + 10 + frame, 12, 12, '\x28');
            clip << "FRAME\n" << luma;
        }
    }
    void TearDown() override { std::filesystem::remove(path_); }

    bool run(SessionOptions options = {}) {
        options.outputs.emplace_back([this](const RunInfo&, const auto& /*gate*/) {
            return std::make_unique<ScriptedSink>(received);
        });
        Settings settings = withBuiltInPreset({}, "raw");
        settings.track = {};
        session = std::make_unique<Session>(std::make_shared<Device>(chooseDevice("")), settings,
                                            std::move(options));
        session->open(path_);
        return session->waitUntilFinished(std::chrono::minutes(2)) && session->finish();
    }

    void expectFramesUpTo(int count) const {
        std::vector<std::int64_t> expected(count);
        std::iota(expected.begin(), expected.end(), 0);
        std::vector<std::int64_t> frames(received.results.size());
        std::ranges::transform(received.results, frames.begin(), &FrameResult::frame);
        EXPECT_EQ(frames, expected);
        EXPECT_EQ(session->status().frames, count);
    }

    Received received;
    std::unique_ptr<Session> session;

private:
    std::string path_ = fmt::format("{}blobscope-held-{}.y4m", testing::TempDir(), getpid());
};

TEST_F(HeldFrames, ReachTheOutputsAtTheEnd) {
    EXPECT_TRUE(run());
    EXPECT_EQ(received.framesHeld, clipFrames);
    expectFramesUpTo(clipFrames);
}

TEST_F(HeldFrames, AreNoneAtAFilesOwnPaceNorInTheWindow) {
    for (const bool window : {false, true}) {
        received = {};
        EXPECT_TRUE(run({.interactive = window, .realtime = !window, .frameLimit = 3}));
        EXPECT_EQ(received.framesHeld, 0);
        expectFramesUpTo(3);
        EXPECT_TRUE(received.results.at(0)->shadings.empty() && received.results.at(0)->runs.empty());
    }
}

TEST_F(HeldFrames, EndAtTheFrameLimit) {
    EXPECT_TRUE(run({.frameLimit = 25}));
    EXPECT_EQ(received.framesHeld, 25);
    expectFramesUpTo(25);
}

TEST_F(HeldFrames, OfARangeAreDecidedWithThoseAfterIt) {
    EXPECT_TRUE(run({.range = {.lastFrame = 4}}));
    EXPECT_GT(received.framesHeld, 5);
    expectFramesUpTo(5);
}

TEST_F(HeldFrames, OutlastTheDevice) {
    received.atTenthHeldFrame = [&] { received.deviceFails = true; };
    EXPECT_FALSE(run());
    session->finish();
    EXPECT_TRUE(session->status().deviceLost);
    expectFramesUpTo(10);
}

TEST_F(HeldFrames, DoNotHideAFailedOutput) {
    received.atTenthHeldFrame = [] { throw Error("the reader has left"); };
    EXPECT_FALSE(run());
    EXPECT_EQ(session->status().frames, 10);
}

TEST_F(HeldFrames, ComeFirstWhenLookingAheadIsSwitchedOffAndTheirIdsAreNotUsedAgain) {
    received.atTenthHeldFrame = [&] {
        session->editSettings([](Settings& settings) { settings.track.lookAhead = false; });
    };
    EXPECT_TRUE(run());
    EXPECT_EQ(received.framesHeld, 10);
    expectFramesUpTo(clipFrames);
    EXPECT_GT(received.results.back()->tracks.at(0).id, received.results.at(9)->tracks.at(0).id);
    EXPECT_EQ(received.results.back()->blobIds.at(0), received.results.back()->tracks.at(0).id);
}

TEST_F(HeldFrames, KeepTheirTracksOverOtherChangesOfSettings) {
    received.atTenthHeldFrame = [&] {
        session->editSettings([](Settings& settings) { settings.detect.threshold = 100; });
    };
    EXPECT_TRUE(run());
    expectFramesUpTo(clipFrames);
    EXPECT_EQ(received.results.at(9)->settings->detect.threshold, 128);
    EXPECT_EQ(received.results.at(10)->settings->detect.threshold, 100);
    EXPECT_EQ(received.results.back()->tracks.at(0).id, received.results.at(9)->tracks.at(0).id);
}

TEST_F(HeldFrames, GetWhatOutputsHaveComeToNeedMeanwhile) {
    received.atTenthHeldFrame = [&] { received.needs = {.points = true, .outlines = true}; };
    EXPECT_TRUE(run());
    EXPECT_EQ(received.results.at(9)->points.size(), 12U);
    EXPECT_EQ(received.results.at(9)->outlines.size(), 1U);
}

}  // namespace
}  // namespace blobscope
