#include <gtest/gtest.h>

#include "pipeline/run_clock.hpp"
#include "pipeline/run_meter.hpp"

namespace blobscope {
namespace {

using namespace std::chrono_literals;

Input inputAt(std::int64_t index, Time time, Time arrival = {}) {
    Input input;
    input.picture.index = index;
    input.picture.time = time;
    input.picture.decodedAt = Clock::time_point(arrival);
    return input;
}

TEST(RunClock, ALoopGoesOnWhereTheFileEnded) {
    RunClock clock({.frameRate = 25});
    EXPECT_EQ(clock.stamp(inputAt(99, 3960ms), false).frame, 99);
    const Stamp looped = clock.stamp(inputAt(0, 0ms), true);
    EXPECT_EQ(looped.frame, 100);
    EXPECT_EQ(looped.time, 4000ms);
    EXPECT_EQ(clock.stamp(inputAt(1, 50ms), false).time, 4050ms);
}

TEST(RunClock, ALiveSourceStartsAtZeroAndShowsItsDropsAndOutages) {
    RunClock clock({.frameRate = 25, .live = true});
    const Time day90 = 90 * 24h;
    EXPECT_EQ(clock.stamp(inputAt(7, day90, 1s), false).time, 0s);
    const Stamp late = clock.stamp(inputAt(10, day90 + 120ms, 1120ms), false);
    EXPECT_EQ(late.frame, 3);
    EXPECT_EQ(late.skipped, 2);
    const Stamp back = clock.stamp(inputAt(0, 0ms, 6120ms), true);
    EXPECT_EQ(back.frame, 4);
    EXPECT_EQ(back.skipped, 0);
    EXPECT_EQ(back.time, 5120ms);
}

TEST(Pacer, FollowsTheSpeedAndDoesNotRushAfterAStall) {
    Pacer pacer;
    pacer.setSpeed(2);
    const Clock::time_point start(1h);
    EXPECT_EQ(pacer.dueAt(10s, start), start);
    EXPECT_EQ(pacer.dueAt(11s, start + 1ms), start + 500ms);
    EXPECT_EQ(pacer.dueAt(12s, start + 60s), start + 60s);
    EXPECT_EQ(pacer.dueAt(13s, start + 60s), start + 60500ms);
}

TEST(RunMeter, QuantilesLeaveOutTheFirstFrame) {
    RunMeter meter;
    Clock::time_point now(1h);
    meter.add(5s, now);
    EXPECT_NEAR(meter.latencyMs(0.99), 5000, 100);
    for (int frame = 1; frame <= 100; ++frame) meter.add(frame * 1ms, now += 10ms);
    EXPECT_NEAR(meter.latencyMs(0.5), 50, 1);
    EXPECT_NEAR(meter.latencyMs(0.99), 99, 2);
    EXPECT_NEAR(meter.framesPerSecond(now), 100, 1e-6);
    EXPECT_EQ(meter.framesPerSecond(now + 10s), 0);
}

}  // namespace
}  // namespace blobscope
