#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "pipeline/session.hpp"
#include "render/sharing.hpp"
#include "settings/option.hpp"
#include "ui/file_chooser.hpp"
#include "ui/messages.hpp"
#include "ui/picture_zoom.hpp"
#include "ui/saved_state.hpp"
#include "ui/tuning.hpp"

namespace blobscope::ui {

// What a click in the picture does.
enum class Tool { pointer, pipette, include, exclude, zone, corners, scale };

enum class Dialog { none, address, exportFiles, exportVideo, help };

// Everything that the panels and actions look at and change. Main thread only.
struct Workspace {
    Workspace(SavedState restored, SessionOptions options);

    // Before drawing: takes in what the session has done. Returns whether there is a new view.
    bool refresh();
    // After drawing: hands the edits to the session. Those of one gesture are one step to undo.
    void sendSettings(bool gestureEnded);

    Settings& settings() { return tuning.settings(); }
    // A value that the option refuses becomes a message.
    void set(const Option& option, const Value& value);

    void open(const std::string& address);
    void addMarks(const std::vector<TimelineMark>& found);
    SavedState stateToSave() const;

    bool hasPicture() const { return view.result != nullptr; }
    bool detects() const { return hasPicture() && !status.replay; }
    bool hasStage(Stage shown) const;
    bool canSeek() const { return status.source.seekable && !status.source.singlePicture; }
    // The source can be read again from its start, by a second session.
    bool canExport() const { return hasPicture() && !status.source.live && status.address != "-"; }

    SavedState state;
    Tuning tuning;
    Session session;
    SessionStatus status;
    View view;
    Frame capturedBackground;  // empty unless the user chose it
    Settings inForce;          // with what each `auto` chose
    std::map<std::int64_t, TimelineMark::Event> marks;

    DisplayDevice display;
    std::string deviceProblem;                // why there is no device
    std::optional<std::string> wantedDevice;  // opened between two frames

    Tool tool = Tool::pointer;
    std::optional<Stage> stage;  // none shows the result
    TrackId selected = 0;
    PictureZoom zoom;
    std::optional<Vec2> pointedPixel;

    Messages messages;
    FileChooser chooser;
    Dialog dialog = Dialog::none;
    std::string outputChoice;  // the monitor for the output view; empty picks the last
    bool quitting = false;

private:
    void adoptRemoteChanges(const std::shared_ptr<const Settings>& latest);

    std::shared_ptr<const Settings> sessionSettings_;  // the session's, as far as the window knows
};

}  // namespace blobscope::ui
