#include "detect/scene_clock.hpp"

#include <gtest/gtest.h>

namespace blobscope {
namespace {

// The step to a frame that follows twenty at this rate after `gap` seconds.
SceneClock::Step stepAfter(double rate, double gap) {
    constexpr int frames = 20;
    SceneClock clock;
    for (int i = 0; i <= frames; ++i) clock.advanceTo(fromSeconds(i / rate));
    return clock.advanceTo(fromSeconds(frames / rate + gap));
}

TEST(SceneClock, OrdinaryVideoKeepsItsOwnTime) {
    for (const double rate : {5.0, 30.0, 240.0}) {
        EXPECT_NEAR(stepAfter(rate, 1 / rate).seconds, 1 / rate, 1e-5);
        EXPECT_EQ(stepAfter(rate, 1 / rate).pace, 1);
    }
}

TEST(SceneClock, TimeLapseAndHighSpeedFilmCountAsPlayed) {
    for (const double rate : {1.0 / 300, 2000.0}) {
        const SceneClock::Step step = stepAfter(rate, 1 / rate);
        EXPECT_DOUBLE_EQ(step.seconds, 0.04);
        EXPECT_NEAR(step.pace / rate, step.seconds, 1e-4);
    }
}

TEST(SceneClock, ASeekIsAMomentAndNoTimeLapse) {
    EXPECT_EQ(stepAfter(25, 600).seconds, 2);
    EXPECT_EQ(stepAfter(25, 600).pace, 1);
}

}  // namespace
}  // namespace blobscope
