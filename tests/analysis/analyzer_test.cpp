// This program links no FFmpeg, SQLite or network library, and so shows that the Analyzer needs none.

#include "analysis/analyzer.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "compute/device.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

// A bright wall, with a dark square of 20 pixels if `left` is given.
Frame wallWith(std::optional<int> left) {
    Frame frame = makeFrame({.size = {160, 120}});
    std::ranges::fill(frame.memory->bytes(), 200);
    for (int y = 50; left && y < 70; ++y) std::fill_n(frame.lumaRow(y) + *left, 20, 40);
    return frame;
}

TEST(Analyzer, FollowsASubjectAgainstAGivenBackground) {
    const auto settings = std::make_shared<const Settings>(withBuiltInPreset({}, "auto"));
    TrackingStage tracking;
    Analyzer analyzer(std::make_shared<Device>(chooseDevice("")), tracking);
    analyzer.relearn({}, settings->detect);
    analyzer.setBackground(wallWith(std::nullopt));
    View view;
    for (int frame = 0; frame <= 10; ++frame) {
        view = analyzer.process(wallWith(30 + 2 * frame), {frame, fromSeconds(frame / 30.0)}, settings, {});
        analyzer.learn();
    }
    ASSERT_EQ(view.result->tracks.size(), 1U);
    EXPECT_EQ(view.result->tracks[0].id, 1);
    EXPECT_NEAR(view.result->tracks[0].center.x, 59.5, 1);
    EXPECT_NEAR(view.result->tracks[0].center.y, 59.5, 1);
}

}  // namespace
}  // namespace blobscope
