#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/view.hpp"
#include "media/source.hpp"
#include "output/file_outputs.hpp"
#include "pipeline/frame_range.hpp"
#include "pipeline/session_status.hpp"
#include "settings/settings.hpp"

namespace blobscope {

class Device;

struct SessionOptions {
    // For the window: a file's last frame is held, and a failure waits for another source.
    bool interactive = false;
    bool realtime = false;  // play files at their own pace
    bool loop = false;
    bool awaitsSource = true;  // a camera or stream that is absent at the start, rather than failing
    bool network = true;       // follow the settings' TUIO, OSC and remote control
    std::optional<std::int64_t> frameLimit;  // the session is finished after this many
    FrameRange range;
    // If set, a recording is tracked again from its detections, with this change to its settings. Not for
    // the window.
    std::function<void(TrackSettings&)> trackAgain;
    // These belong to the first source that works, and end with it.
    SinkOpener recording;
    std::vector<SinkOpener> outputs;
    // They all work, and are about to replace any old files. Called from one of their threads. If it
    // throws, they do not.
    std::function<void()> beforeReplacing;
    std::function<void()> onChange;  // there is a new view or state; called from the session's threads
};

// Runs a source through the analysis to the outputs, on threads of its own. Any thread may call anything,
// and only finish() waits. What goes wrong is logged, and shows in status() and takeNotices().
class Session {
public:
    // While `device` is null, recordings play, and other sources are opened and wait for setDevice().
    Session(std::shared_ptr<Device> device, const Settings& settings, SessionOptions options);
    ~Session();

    // Any source, a recording included.
    void open(const std::string& address);
    void setDevice(std::shared_ptr<Device> device);

    std::shared_ptr<const Settings> settings() const;
    // In one step, since remote control changes them too. If `edit` throws, nothing changes.
    void editSettings(const std::function<void(Settings&)>& edit);

    void setPaused(bool paused);
    // Pauses and moves by this many frames; backwards only where the source can seek.
    void step(int frames);
    void seek(std::int64_t sourceFrame);
    void setSpeed(double factor);
    void setLoop(bool loop);

    // Records to a fresh, dated file.
    void startRecording();
    void stopRecording();

    // The current frame becomes the background.
    void captureBackground();
    void relearnBackground();
    void saveBackground(const std::filesystem::path& png);

    void setViewNeeds(const ViewNeeds& needs);
    // The newest view, if there is one that was not taken yet.
    std::optional<View> takeView();

    SessionStatus status() const;
    std::vector<Notice> takeNotices();
    // Those of the current source since the last call.
    std::vector<TimelineMark> takeMarks();

    // Waits at most this long for status().finished, and returns it.
    bool waitUntilFinished(Time timeout) const;
    // Stops, and finishes every output. False if anything failed on the way.
    bool finish();

private:
    class Runner;
    std::unique_ptr<Runner> runner_;
};

}  // namespace blobscope
