#include <GLFW/glfw3.h>

#include <vector>

#include "ui/actions.hpp"
#include "ui/commands.hpp"

namespace blobscope::ui {
namespace {

constexpr Shortcut withControl(int key, bool shift = false) {
    return {key, true, shift};
}

constexpr Shortcut withShift(int key) {
    return {key, false, true};
}

template <bool (Workspace::*Holds)() const>
bool when(const Workspace& work) {
    return (work.*Holds)();
}

bool plays(const Workspace& work) {
    return work.hasPicture() && !work.status.source.singlePicture;
}

bool hasOwnPace(const Workspace& work) {
    return plays(work) && !work.status.source.live;
}

bool hasMarks(const Workspace& work) {
    return !work.marks.empty();
}

bool usesBackground(const Workspace& work) {
    return work.detects() && work.inForce.detect.mode == Mode::background;
}

template <Dialog Kind>
void showDialog(Workspace& work) {
    work.dialog = Kind;
}

template <bool Layout::*Part>
Action layoutAction(std::string_view id, std::string_view label, Shortcut shortcut,
                    bool startsGroup = false) {
    return {id,
            "View",
            label,
            shortcut,
            [](Workspace& work) { work.state.layout.*Part = !(work.state.layout.*Part); },
            nullptr,
            [](const Workspace& work) { return work.state.layout.*Part; },
            {},
            startsGroup};
}

template <Stage Shown>
Action stageAction(std::string_view id, std::string_view label, std::string_view help) {
    return {id,
            "View",
            label,
            {GLFW_KEY_1 + static_cast<int>(Shown)},
            [](Workspace& work) { work.stage = Shown; },
            [](const Workspace& work) { return work.hasStage(Shown); },
            [](const Workspace& work) { return work.stage == Shown; },
            help};
}

template <Tool Chosen>
Action toolAction(std::string_view id, std::string_view label, int key, std::string_view help) {
    constexpr bool changesDetection =
        Chosen == Tool::pipette || Chosen == Tool::include || Chosen == Tool::exclude;
    return {id,
            "Tools",
            label,
            {key},
            [](Workspace& work) { work.tool = work.tool == Chosen ? Tool::pointer : Chosen; },
            changesDetection ? when<&Workspace::detects> : when<&Workspace::hasPicture>,
            [](const Workspace& work) { return work.tool == Chosen; },
            help};
}

std::vector<Action> fileActions() {
    return {
        {"open", "File", "Open…", withControl(GLFW_KEY_O), askForSource, nullptr, nullptr,
         "A video, an image, a folder of images or a recording. You can also drop one on the window."},
        {"open-address", "File", "Open a stream…", withControl(GLFW_KEY_L), showDialog<Dialog::address>},
        {"open-demo", "File", "Open the demo", {}, [](Workspace& work) { work.open("demo"); }},
        {"record",
         "File",
         "Record",
         {GLFW_KEY_R},
         toggleRecording,
         [](const Workspace& work) { return work.hasPicture() || work.status.recording; },
         [](const Workspace& work) { return work.status.recording.has_value(); },
         "Writes every frame's points, blobs and outlines to a new, dated file. It stores no pictures.",
         true},
        {"export", "File", "Process the whole file…", withControl(GLFW_KEY_E),
         showDialog<Dialog::exportFiles>, when<&Workspace::canExport>, nullptr,
         "Tracks a file from start to end with these settings, at full speed, into CSV or another format."},
        {"export-video", "File", "Export video…", withControl(GLFW_KEY_E, true),
         showDialog<Dialog::exportVideo>, when<&Workspace::canExport>, nullptr,
         "Writes a file's picture with its overlay and sound, at full size."},
        {"load-preset",
         "File",
         "Load a preset…",
         withControl(GLFW_KEY_O, true),
         askForPreset,
         nullptr,
         nullptr,
         {},
         true},
        {"save-preset", "File", "Save the preset", withControl(GLFW_KEY_S), savePresetOrAsk, nullptr, nullptr,
         "Every setting, in a file that --preset takes."},
        {"save-preset-as", "File", "Save the preset as…", withControl(GLFW_KEY_S, true), askToSavePreset},
        {"quit",
         "File",
         "Quit",
         withControl(GLFW_KEY_Q),
         [](Workspace& work) { work.quitting = true; },
         nullptr,
         nullptr,
         {},
         true},

        {"undo", "Edit", "Undo", withControl(GLFW_KEY_Z), [](Workspace& work) { work.tuning.undo(); },
         [](const Workspace& work) { return work.tuning.canUndo(); }},
        {"redo", "Edit", "Redo", withControl(GLFW_KEY_Z, true), [](Workspace& work) { work.tuning.redo(); },
         [](const Workspace& work) { return work.tuning.canRedo(); }},
        {"revert",
         "Edit",
         "Back to the preset",
         {},
         [](Workspace& work) { work.tuning.loadPreset(std::string(work.tuning.preset())); },
         [](const Workspace& work) { return work.tuning.differsFromPreset(); },
         nullptr,
         {},
         true},
        {"reset-all",
         "Edit",
         "Reset every setting",
         {},
         [](Workspace& work) {
             work.settings() = {};
             work.tuning.loadPreset("auto");
         }},
    };
}

std::vector<Action> viewActions() {
    return {
        stageAction<Stage::input>("stage-input", "Input", "The picture as it comes in."),
        stageAction<Stage::background>("stage-background", "Background",
                                       "What the picture is compared with."),
        stageAction<Stage::noise>(
            "stage-noise", "Noise",
            "How restless each place is: the brighter, the more it takes to count there."),
        stageAction<Stage::difference>("stage-difference", "Difference", "What the threshold cuts."),
        stageAction<Stage::evidence>("stage-evidence", "Evidence",
                                     "The change in luma and colour that neither noise nor light explains."),
        stageAction<Stage::mask>("stage-mask", "Mask", "The pixels that count, after cleaning."),
        {"stage-result",
         "View",
         "Result",
         {GLFW_KEY_1 + static_cast<int>(stageCount)},
         [](Workspace& work) { work.stage.reset(); },
         nullptr,
         [](const Workspace& work) { return !work.stage; },
         "The picture with its overlay."},
        {"fit",
         "View",
         "Fit the picture",
         {GLFW_KEY_F},
         [](Workspace& work) { work.zoom.fit(); },
         when<&Workspace::hasPicture>,
         nullptr,
         "The wheel zooms and a drag pans.",
         true},
        {"actual-size",
         "View",
         "Actual size",
         {GLFW_KEY_0},
         [](Workspace& work) { work.zoom.zoomTo(1); },
         when<&Workspace::hasPicture>},
        layoutAction<&Layout::sidebar>("sidebar", "Sidebar", {GLFW_KEY_TAB}, true),
        layoutAction<&Layout::stages>("stages", "Stage strip", {GLFW_KEY_T}),
        layoutAction<&Layout::plots>("plots", "Plots", {GLFW_KEY_G}),
        {"larger", "View", "Larger interface", withControl(GLFW_KEY_EQUAL),
         [](Workspace& work) { zoomInterface(work, 1); }},
        {"smaller", "View", "Smaller interface", withControl(GLFW_KEY_MINUS),
         [](Workspace& work) { zoomInterface(work, -1); }},
        {"output-view",
         "View",
         "Output view",
         {GLFW_KEY_F11},
         toggleOutputView,
         nullptr,
         [](const Workspace& work) { return work.state.outputMonitor.has_value(); },
         "Only the calibrated shapes, full screen, for a projector. Esc closes it.",
         true},
    };
}

std::vector<Action> playActions() {
    constexpr auto canSeek = when<&Workspace::canSeek>;
    return {
        {"play", "Play", "Play or pause", {GLFW_KEY_SPACE}, togglePlayback, plays},
        {"step-back",
         "Play",
         "One frame back",
         {GLFW_KEY_LEFT},
         [](Workspace& work) { work.session.step(-1); },
         canSeek,
         nullptr,
         {},
         false,
         true},
        {"step",
         "Play",
         "One frame on",
         {GLFW_KEY_RIGHT},
         [](Workspace& work) { work.session.step(1); },
         plays,
         nullptr,
         {},
         false,
         true},
        {"rewind",
         "Play",
         "To the start",
         {GLFW_KEY_HOME},
         [](Workspace& work) { work.session.seek(work.status.firstFrame); },
         canSeek},
        {"previous-mark", "Play", "Previous merge or loss", withShift(GLFW_KEY_LEFT),
         [](Workspace& work) { jumpToMark(work, -1); }, hasMarks},
        {"next-mark", "Play", "Next merge or loss", withShift(GLFW_KEY_RIGHT),
         [](Workspace& work) { jumpToMark(work, 1); }, hasMarks},
        {"faster",
         "Play",
         "Faster",
         {GLFW_KEY_UP},
         [](Workspace& work) { changeSpeed(work, 1); },
         hasOwnPace,
         nullptr,
         {},
         true},
        {"slower",
         "Play",
         "Slower",
         {GLFW_KEY_DOWN},
         [](Workspace& work) { changeSpeed(work, -1); },
         hasOwnPace},
        {"loop",
         "Play",
         "Loop",
         {GLFW_KEY_L},
         [](Workspace& work) { work.session.setLoop(!work.status.loop); },
         canSeek,
         [](const Workspace& work) { return work.status.loop; }},
    };
}

std::vector<Action> toolActions() {
    return {
        toolAction<Tool::pointer>("tool-pointer", "Select a blob", GLFW_KEY_V,
                                  "Click a blob to see its numbers and its path."),
        toolAction<Tool::pipette>("tool-color", "Pick a colour", GLFW_KEY_P,
                                  "Click the colour to look for. This turns on color mode."),
        toolAction<Tool::include>("tool-include", "Include an area", GLFW_KEY_I,
                                  "Draw around the only areas in which blobs count."),
        toolAction<Tool::exclude>("tool-exclude", "Exclude an area", GLFW_KEY_X,
                                  "Draw around what to ignore."),
        toolAction<Tool::zone>("tool-zone", "Zones", GLFW_KEY_Z, "Draw areas whose occupancy OSC reports."),
        toolAction<Tool::corners>("tool-corners", "Screen corners", GLFW_KEY_C,
                                  "Drag the four corners onto those of the screen."),
        toolAction<Tool::scale>("tool-scale", "Real-world scale", GLFW_KEY_S,
                                "Click two places whose distance you know."),
        {"capture-background",
         "Tools",
         "Capture the background",
         {GLFW_KEY_B},
         captureBackground,
         usesBackground,
         nullptr,
         "This frame becomes the background. Clear the scene first.",
         true},
        {"relearn-background", "Tools", "Relearn the background", withShift(GLFW_KEY_B), relearnBackground,
         usesBackground, nullptr, "Forgets the background and learns it again."},
        {"freeze-background",
         "Tools",
         "Freeze the background",
         {},
         [](Workspace& work) { work.settings().detect.freezeBackground ^= true; },
         usesBackground,
         [](const Workspace& work) { return work.tuning.settings().detect.freezeBackground; },
         "The background stops following the picture."},
        {"save-background", "Tools", "Save the background…", {}, askToSaveBackground, usesBackground},
        {"load-background", "Tools", "Load a background…", {}, askForBackground, usesBackground},
        {"help", "Help", "Keys and mouse", {GLFW_KEY_F1}, showDialog<Dialog::help>},
    };
}

}  // namespace

std::span<const Action> actions() {
    static const std::vector<Action> table = [] {
        std::vector<Action> all;
        for (const auto& part : {fileActions(), viewActions(), playActions(), toolActions()}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }();
    return table;
}

}  // namespace blobscope::ui
