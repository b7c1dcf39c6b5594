#include "ui/workspace.hpp"

#include <utility>

namespace blobscope::ui {

Workspace::Workspace(SavedState restored, SessionOptions options)
    : state(std::move(restored)),
      tuning(state.settings, state.preset),
      session(nullptr, state.settings, std::move(options)),
      sessionSettings_(session.settings()) {}

bool Workspace::refresh() {
    if (const auto latest = session.settings(); latest != sessionSettings_) adoptRemoteChanges(latest);
    // The status comes first, so that a session seen as finished has left its last view.
    const std::optional<SinkStatus> wasRecording = std::exchange(status, session.status()).recording;
    // A recording has its name once its file is open.
    const std::string before = wasRecording ? wasRecording->name : "";
    const std::string now = status.recording ? status.recording->name : "";
    if (before.empty() && !now.empty()) messages.inform("Recording to " + now);
    if (!before.empty() && now.empty()) messages.inform("Stopped recording to " + before);
    std::optional<View> fresh = session.takeView();
    if (fresh || status.frames == 0) view = fresh ? std::move(*fresh) : View();
    if (fresh && view.restarted) selected = 0;
    addMarks(session.takeMarks());
    for (Notice& notice : session.takeNotices()) {
        // The picture's place shows that one.
        if (hasPicture() || notice.text != status.detail) messages.add(std::move(notice));
    }
    inForce = settings();
    if (detects()) {
        inForce.detect = view.inspection.inForce;
        // The view may be older than the last edit, so only what was learned comes from it.
        for (const auto learned : {&TrackSettings::speed, &TrackSettings::reach, &TrackSettings::confirmTime,
                                   &TrackSettings::hiddenTime, &TrackSettings::coveredTime})
            inForce.track.*learned = view.tracking.*learned;
    }
    return fresh.has_value();
}

void Workspace::adoptRemoteChanges(const std::shared_ptr<const Settings>& latest) {
    tuning.adoptChanges(*sessionSettings_, *latest);
    sessionSettings_ = latest;
}

void Workspace::sendSettings(bool gestureEnded) {
    if (settings() != *sessionSettings_) {
        const bool findsOtherTracks =
            settings().detect != sessionSettings_->detect || settings().track != sessionSettings_->track;
        if (settings().detect.backgroundFile != sessionSettings_->detect.backgroundFile)
            capturedBackground = {};
        if (findsOtherTracks && !status.replay) marks.clear();
        session.editSettings([&](Settings& current) {
            tuning.adoptChanges(*sessionSettings_, current);
            current = settings();
        });
        sessionSettings_ = std::make_shared<const Settings>(settings());
    }
    if (gestureEnded) tuning.commit();
}

void Workspace::set(const Option& option, const Value& value) {
    try {
        assign(settings(), option, value);
    } catch (const UsageError& error) {
        messages.add({Notice::Level::warning, error.what()});
    }
}

void Workspace::open(const std::string& address) {
    // Settings that came with this click, such as a camera's mode, count from the first frame.
    sendSettings(false);
    session.open(address);
    capturedBackground = {};
    marks.clear();
    selected = 0;
    messages.clear();
    rememberSource(state, address);
}

void Workspace::addMarks(const std::vector<TimelineMark>& found) {
    if (!canSeek()) return;
    for (const TimelineMark& mark : found) marks[mark.sourceFrame] = mark.event;
}

bool Workspace::hasStage(Stage shown) const {
    const auto& thumbnails = view.inspection.thumbnails;
    // Without thumbnails there is no telling which stages the mode has.
    return detects() && (!thumbnails.front() || thumbnails[static_cast<std::size_t>(shown)]);
}

SavedState Workspace::stateToSave() const {
    SavedState saved = state;
    saved.settings = tuning.settings();
    saved.preset = tuning.preset();
    return saved;
}

}  // namespace blobscope::ui
