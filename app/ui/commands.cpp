#include "ui/commands.hpp"

#include <algorithm>

#include "core/files.hpp"

namespace blobscope::ui {
namespace {

using Goal = FileChooser::Goal;

std::filesystem::path presetPath(const Workspace& work) {
    return work.tuning.presetIsFile() ? work.tuning.preset() : "";
}

void savePresetAndSay(Workspace& work, const std::string& path) {
    work.tuning.savePresetAs(path);
    work.messages.inform("Saved the preset as " + path);
}

}  // namespace

void askForSource(Workspace& work) {
    const bool fromFile = !work.status.source.live && std::filesystem::path(work.state.source).is_absolute();
    work.chooser.ask(
        {.goal = Goal::openSource,
         .title = "Open a video, an image or a recording",
         .endings = {".blobs", ".mp4", ".m4v",  ".mov", ".mkv", ".webm", ".avi", ".wmv", ".mpg",
                     ".mpeg",  ".ts",  ".mts",  ".ogv", ".flv", ".mxf",  ".y4m", ".gif", ".h264",
                     ".png",   ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".pgm", ".ppm", ".webp"},
         .start = fromFile ? std::filesystem::path(work.state.source).parent_path() : "",
         .accept = [&work](const std::string& path) { work.open(path); }});
}

void askForPreset(Workspace& work) {
    work.chooser.ask({.goal = Goal::openFile,
                      .title = "Load a preset",
                      .endings = {".toml"},
                      .start = presetPath(work),
                      .accept = [&work](const std::string& path) { work.tuning.loadPreset(path); }});
}

void askToSavePreset(Workspace& work) {
    work.chooser.ask({.goal = Goal::saveFile,
                      .title = "Save all settings as a preset",
                      .endings = {".toml"},
                      .start = work.tuning.presetIsFile() ? presetPath(work) : "preset.toml",
                      .accept = [&work](const std::string& path) { savePresetAndSay(work, path); }});
}

void savePresetOrAsk(Workspace& work) {
    work.tuning.presetIsFile() ? savePresetAndSay(work, presetPath(work)) : askToSavePreset(work);
}

void askForBackground(Workspace& work) {
    work.chooser.ask(
        {.goal = Goal::openFile,
         .title = "Load a background",
         .endings = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".pgm"},
         .start = work.settings().detect.backgroundFile,
         .accept = [&work](const std::string& path) { work.settings().detect.backgroundFile = path; }});
}

void askToSaveBackground(Workspace& work) {
    work.chooser.ask({.goal = Goal::saveFile,
                      .title = "Save the background",
                      .endings = {".png"},
                      .start = "background.png",
                      .accept = [&work](const std::string& path) { work.session.saveBackground(path); }});
}

void captureBackground(Workspace& work) {
    work.session.captureBackground();
    work.capturedBackground = work.view.picture;
}

void relearnBackground(Workspace& work) {
    work.capturedBackground = {};
    // A loaded picture would only be loaded again.
    work.settings().detect.backgroundFile.clear();
    work.sendSettings(true);
    work.session.relearnBackground();
}

void openDropped(Workspace& work, const std::string& path) {
    if (endingOf(path) != ".toml") return work.open(path);
    work.messages.attempt([&] { work.tuning.loadPreset(path); });
}

void togglePlayback(Workspace& work) {
    const bool startsOver = work.status.state == SourceState::ended && work.canSeek();
    work.session.setPaused(!startsOver && !work.status.paused);
}

void toggleRecording(Workspace& work) {
    work.status.recording ? work.session.stopRecording() : work.session.startRecording();
}

void toggleOutputView(Workspace& work) {
    std::optional<std::string>& monitor = work.state.outputMonitor;
    monitor = monitor ? std::nullopt : std::optional(work.outputChoice);
}

void changeSpeed(Workspace& work, int direction) {
    const auto now = std::ranges::lower_bound(playbackSpeeds, work.status.speed) - playbackSpeeds.begin();
    const auto next = std::clamp<std::ptrdiff_t>(now + direction, 0, std::ssize(playbackSpeeds) - 1);
    work.session.setSpeed(playbackSpeeds[next]);
}

void jumpToMark(Workspace& work, int direction) {
    const std::int64_t frame = work.status.sourceFrame;
    auto mark = direction > 0 ? work.marks.upper_bound(frame) : work.marks.lower_bound(frame);
    if (mark == (direction > 0 ? work.marks.end() : work.marks.begin())) return;
    work.session.setPaused(true);
    work.session.seek((direction > 0 ? mark : --mark)->first);
}

void zoomInterface(Workspace& work, int direction) {
    double& zoom = work.state.layout.zoom;
    zoom = std::clamp(zoom + 0.125 * direction, minInterfaceZoom, maxInterfaceZoom);
}

}  // namespace blobscope::ui
