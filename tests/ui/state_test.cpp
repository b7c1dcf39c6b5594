#include <gmock/gmock.h>
#include <unistd.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "settings/presets.hpp"
#include "ui/file_chooser.hpp"
#include "ui/start_state.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {
namespace {

class WindowFiles : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directories(folder); }
    void TearDown() override { std::filesystem::remove_all(folder); }

    const std::filesystem::path folder = testing::TempDir() + "blobscope-ui-" + std::to_string(getpid());
    const std::filesystem::path stateFile = folder / "window.json";
};

SavedState usedState() {
    SavedState state{.layout = {.window = {1100, 700}, .zoom = 1.5, .sidebar = false, .unfolded = {"Track"}},
                     .settings = withPreset({}, "people"),
                     .preset = "people",
                     .source = "/gone/魚.mp4",
                     .recent = {"/gone/魚.mp4"},
                     .device = "cpu",
                     .outputMonitor = ""};
    state.settings.network.tuio = {"127.0.0.1:3333"};
    return state;
}

TEST_F(WindowFiles, StateComesBackWhole) {
    saveState(usedState(), stateFile);
    EXPECT_EQ(loadState(stateFile), usedState());
}

TEST_F(WindowFiles, DamagedStateGivesTheDefaults) {
    for (const char* text :
         {"", "[1]", R"({"width": 3)", R"({"recent": 7})", R"({"settings": "mode = 3"})"}) {
        writeFileAtomically(stateFile, text);
        EXPECT_EQ(loadState(stateFile), SavedState()) << text;
    }
    writeFileAtomically(stateFile, R"({"zoom": 1e30, "width": -5})");
    EXPECT_EQ(loadState(stateFile).layout, (Layout{.zoom = maxInterfaceZoom}));
}

TEST_F(WindowFiles, AFolderListsFoldersFirstAndOnlyWantedFiles) {
    std::filesystem::create_directory(folder / "zoo");
    for (const char* name : {"b.MP4", "A.mp4", ".hidden.mp4", "c.txt"})
        writeFileAtomically(folder / name, "x");
    std::vector<std::string> names;
    for (const FolderEntry& entry : listFolder(folder, {".mp4"})) names.push_back(entry.name);
    EXPECT_THAT(names, testing::ElementsAre("zoo", "A.mp4", "b.MP4"));
    EXPECT_THROW(listFolder(folder / "none", {}), Error);
}

TEST(StartState, OnlyARunWithoutFlagsIsRestored) {
    EXPECT_EQ(startState({.source = "clip.mp4"}, usedState()), usedState());
    for (const WindowRequest& request : {WindowRequest{.preset = "raw"},
                                         {.applyFlags = [](Settings&) {}},
                                         {.device = "gpu"},
                                         {.session = {.frameLimit = 5}},
                                         {.screenshot = "shot.png"}}) {
        EXPECT_EQ(startState(request, usedState()), startState(request, {.recent = usedState().recent}));
    }
}

TEST(StartState, ARunWithFlagsStoresOnlyItsRecentSource) {
    const SavedState present{.preset = "raw", .source = "/new.mp4", .recent = {"/new.mp4"}};
    SavedState expected = usedState();
    expected.recent = present.recent;
    EXPECT_EQ(stateToStore({.preset = "raw"}, usedState(), present), expected);
    EXPECT_EQ(stateToStore({.source = "/new.mp4"}, usedState(), present), present);
}

TEST(RemoteChange, OutlastsTheWindowsNextEditAndItsUndo) {
    Workspace work({}, {.interactive = true, .network = false});
    work.refresh();
    work.settings().detect.threshold = 40;
    work.session.editSettings([](Settings& settings) { settings.detect.maxArea = 500; });
    work.sendSettings(true);
    EXPECT_EQ(work.session.settings()->detect.threshold, 40);
    EXPECT_EQ(work.session.settings()->detect.maxArea, 500);

    work.session.editSettings([](Settings& settings) { settings.calibration.mirror = true; });
    work.refresh();
    work.tuning.undo();
    work.sendSettings(true);
    Settings expected;
    expected.detect.maxArea = 500;
    expected.calibration.mirror = true;
    EXPECT_EQ(*work.session.settings(), expected);
}

TEST(RemoteChange, ArrivesWholeForEveryPreset) {
    for (const BuiltInPreset& preset : builtInPresets()) {
        Tuning tuning({}, "auto");
        const Settings changed = withBuiltInPreset({}, preset.name);
        tuning.adoptChanges({}, changed);
        EXPECT_EQ(tuning.settings(), changed) << preset.name;
    }
}

TEST(StartState, ACameraIsAwaitedButAMissingFileIsNot) {
    EXPECT_EQ(startSource({}, {.source = "/dev/v4l/by-id/unplugged"}), "/dev/v4l/by-id/unplugged");
    EXPECT_NE(startSource({}, usedState()), usedState().source);
}

TEST(RecentSources, HoldNoPasswordAndNoRepeats) {
    SavedState state;
    for (const char* address : {"camera:0", "rtsp://door/1", "camera:0", "-", "rtsp://me:sesame@door/1"}) {
        rememberSource(state, address);
    }
    EXPECT_THAT(state.recent, testing::ElementsAre("camera:0", "rtsp://door/1"));
    EXPECT_EQ(state.source, "");
}

}  // namespace
}  // namespace blobscope::ui
