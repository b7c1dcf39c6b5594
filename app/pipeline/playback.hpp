#pragma once

#include <memory>
#include <optional>

#include "network/service_notifier.hpp"
#include "pipeline/analyzer.hpp"
#include "pipeline/capture.hpp"
#include "pipeline/outputs.hpp"
#include "pipeline/presenter.hpp"
#include "pipeline/replay.hpp"
#include "pipeline/session.hpp"

namespace blobscope {

// What outlasts a source. Only the analysis thread changes it.
struct SessionState {
    SessionOptions options;
    std::shared_ptr<const Settings> settings;
    std::shared_ptr<Device> device;
    std::function<void()> wake;  // makes the analysis thread look for work
    ViewNeeds viewNeeds;
    double speed = 1;
    bool failed = false;

    Board board{options.onChange};
    Notices notices;
    Outputs outputs{notices};
    ServiceNotifier service;
};

// One source on its way through the analysis to the outputs. Analysis thread only.
class Playback {
public:
    Playback(SessionState& session, std::string address);

    // Does one piece of work, and returns when there will be more, unless woken sooner.
    Clock::time_point advance();

    void settingsChanged(const Settings& before);
    void deviceChanged();
    void needsChanged();
    void speedChanged() { pacer_.setSpeed(session_.speed); }
    void loopChanged();

    void setPaused(bool paused);
    void step(int frames);
    void seek(std::int64_t index);

    void startRecording();
    void captureBackground();
    void relearnBackground();
    void saveBackground(const std::filesystem::path& png);

    // Ends the source for good, with a message.
    void abandon(const std::string& reason);

private:
    void startCapture();
    void handle(Input input) { next_ = std::move(input); }
    void handle(FeedOpened opened);
    void handle(const FeedLost& lost);
    void handle(FeedEnded /*ended*/) { end(SourceState::ended); }
    void handle(const FeedFailed& failed) { fail(failed.reason); }

    void begin();
    void prepareAnalyzer();
    std::span<const Frame> samplesInForce() const;
    void loadBackground();
    void process(const Input& input, Clock::time_point start);
    View replay(const Input& input, const Stamp& stamp);
    void refresh();
    void fail(const std::string& reason);
    void end(SourceState state, const std::string& detail = {});
    void setState(SourceState state, const std::string& detail = {});

    Analyzer& analyzer();
    RunInfo runInfo();
    bool limitReached() const;
    bool cannotGoOn() const;
    bool wantsFrame() const { return !paused_ || steps_ > 0; }

    SessionState& session_;
    std::string address_;
    SourceState state_ = SourceState::opening;
    FeedInfo feed_;
    std::vector<Frame> samples_;
    std::optional<Analyzer> analyzer_;
    ReplaySettings replaySettings_;
    std::shared_ptr<const Settings> recordedSettings_;
    Presenter presenter_;
    RunClock clock_;
    Pacer pacer_;

    std::optional<Input> next_;   // waits until it is due
    std::int64_t position_ = 0;   // of the last frame, or of the seek under way
    std::int64_t delivered_ = 0;  // frames that the outputs got
    int steps_ = 0;               // frames to let through while paused
    bool awaitsDevice_ = false;
    bool begun_ = false;
    bool paused_ = false;
    bool wasPaused_ = false;  // since the last frame, so a gap is the user's doing
    bool reopened_ = false;
    bool stale_ = false;  // the view on show was made with other settings

    std::unique_ptr<Capture> capture_;
};

}  // namespace blobscope
