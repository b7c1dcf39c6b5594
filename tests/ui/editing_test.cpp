#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "core/error.hpp"
#include "ui/actions.hpp"
#include "ui/output_window.hpp"
#include "ui/picking.hpp"
#include "ui/shape_edits.hpp"
#include "ui/slider.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

TEST(Actions, HaveTheirOwnIdsAndShortcuts) {
    std::set<std::string> taken;
    for (const Action& action : actions()) {
        EXPECT_TRUE(taken.emplace(action.id).second) << action.id;
        EXPECT_TRUE(action.shortcut.key == 0 || taken.insert(shortcutText(action.shortcut)).second)
            << action.id;
    }
    EXPECT_EQ(shortcutText(findAction("redo").shortcut), "Ctrl+Shift+Z");
}

TEST(Slider, EveryPlaceGivesAValueThatItsOptionTakes) {
    for (const Option& option : options()) {
        if (option.field.kind != Kind::number && option.field.kind != Kind::integer) continue;
        const SliderScale scale{option.field.range, option.field.kind == Kind::integer};
        double before = scale.range.min;
        for (int step = 0; step <= 200; ++step) {
            const double value = scale.valueAt(step / 200.0);
            Settings settings;
            ASSERT_NO_THROW(assign(settings, option, value)) << option.key << " " << value;
            ASSERT_GE(value, std::exchange(before, value)) << option.key;
            if (!scale.whole) {
                ASSERT_NEAR(scale.positionOf(value), step / 200.0, 0.015) << option.key;
            }
        }
    }
}

TEST(Slider, GivesShortNumbers) {
    EXPECT_EQ((SliderScale{{0, 255}}.valueAt(0.3)), 77);
    EXPECT_EQ((SliderScale{{-0.8, 0.8}}.valueAt(0.69)), 0.3);
    EXPECT_EQ((SliderScale{{1, 1e6, 0, true}}.valueAt(0.5)), 1000);
}

TEST(History, KeepsOnlyTheLatestStatesAndDropsRedoAtAnEdit) {
    History<int> history(0);
    for (int state = 1; state <= 1000; ++state) history.record(state);
    while (history.canUndo()) history.undo();
    EXPECT_EQ(history.current(), 1001 - static_cast<int>(History<int>::maxStates));
    history.record(history.current());
    EXPECT_TRUE(history.canRedo());
    history.record(-1);
    EXPECT_FALSE(history.canRedo());
}

TEST(Tuning, UndoesAGestureOrAPresetInOneStep) {
    Tuning tuning({}, "auto");
    for (const double threshold : {10, 20, 30}) tuning.settings().detect.threshold = threshold;
    tuning.commit();
    EXPECT_TRUE(tuning.differsFromPreset());
    tuning.loadPreset("RAW");
    EXPECT_EQ(tuning.preset(), "raw");
    EXPECT_THROW(tuning.loadPreset("missing.toml"), UsageError);
    tuning.undo();
    EXPECT_EQ(tuning.preset(), "auto");
    EXPECT_EQ(tuning.settings().detect.threshold, 30);
    tuning.undo();
    EXPECT_EQ(tuning.settings(), Settings());
}

TEST(Shapes, ZonesGetFreeNamesAndKeepThem) {
    const Polygon triangle{{0, 0}, {1, 0}, {0.5, 1}};
    Settings settings;
    putShape(settings, ShapeKind::zone, 0, triangle);
    putShape(settings, ShapeKind::zone, 1, triangle);
    putShape(settings, ShapeKind::zone, 0, {});
    putShape(settings, ShapeKind::zone, 1, triangle);
    putShape(settings, ShapeKind::zone, 0, {{0, 0}, {1, 0}, {1, 1}});
    EXPECT_THAT(settings.calibration.zones,
                testing::ElementsAre(Zone{"zone2", {{0, 0}, {1, 0}, {1, 1}}}, Zone{"zone3", triangle}));
}

TEST(Shapes, CrossedCornersChangeNothing) {
    Settings settings;
    EXPECT_THROW(putShape(settings, ShapeKind::corners, 0, {{0, 0}, {1, 1}, {1, 0}, {0, 1}}), UsageError);
    EXPECT_EQ(settings, Settings());
}

RC_GTEST_PROP(PictureZoom, KeepsThePlaceUnderThePointer, ()) {
    const Size picture{*rc::gen::inRange(100, 4000), *rc::gen::inRange(100, 4000)};
    PictureZoom zoom;
    zoom.arrange(picture, {300, 40, 700, 500});
    const Vec2 pixel{1.0 * *rc::gen::inRange(0, picture.width), 1.0 * *rc::gen::inRange(0, picture.height)};
    const Vec2 pointer = zoom.placement().toTarget(pixel);
    for (int notches = *rc::gen::inRange(1, 40); notches > 0; --notches) zoom.zoomAbout(pointer, 1.2);
    const Vec2 drift = zoom.placement().toPicture(pointer) - pixel;
    RC_ASSERT(dot(drift, drift) < 1e-9);
    RC_ASSERT(!zoom.fitted());
}

TEST(Picking, ASmallTrackWinsInsideALargeOnesBox) {
    const FrameResult result{.tracks = {{.id = 1, .center = {50, 50}, .box = {0, 0, 100, 100}},
                                        {.id = 2, .center = {80, 80}, .box = {79, 79, 3, 3}}}};
    EXPECT_EQ(trackAt(result, {84, 80}, 4), 2);
    EXPECT_EQ(trackAt(result, {95, 80}, 4), 1);
    EXPECT_EQ(trackAt(result, {120, 80}, 4), 0);
}

TEST(Monitors, AreChosenByNumberOrName) {
    const std::vector<std::string> names{"1: eDP-2", "2: HDMI-1"};
    EXPECT_EQ(chooseMonitor(names, ""), 1);
    EXPECT_EQ(chooseMonitor(names, "2"), 1);
    EXPECT_EQ(chooseMonitor(names, "edp"), 0);
    EXPECT_EQ(chooseMonitor(names, "3"), names.size());
}

TEST(Wording, WritesCountsSizesAndTimes) {
    EXPECT_EQ(countText(1036800), "1,036,800");
    EXPECT_EQ(bytesText(12'340'000), "12.3 MB");
    EXPECT_EQ(clockText(std::chrono::seconds(3725)), "1:02:05");
    EXPECT_EQ(preciseClockText(std::chrono::milliseconds(125'409)), "2:05.40");
}

}  // namespace
}  // namespace blobscope::ui
