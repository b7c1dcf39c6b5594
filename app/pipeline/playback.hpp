#pragma once

#include <memory>
#include <string>

#include "pipeline/analysis_processor.hpp"
#include "pipeline/dispatcher.hpp"
#include "pipeline/presenter.hpp"
#include "pipeline/session_state.hpp"
#include "pipeline/transport.hpp"

namespace blobscope {

// One source's run. It takes each input from the transport through the processor to the outputs and the
// window, and decides when the run is over. Analysis thread only.
class Playback {
public:
    Playback(SessionState& session, std::string address);

    // Does one piece of work, and returns when there will be more, unless woken sooner.
    Clock::time_point advance();

    // Gives the outputs the frames that were held back. Call it before dropping a run that has not ended.
    void releaseHeldFrames() { dispatcher_.release(tracking_, transport_.pace()); }

    void settingsChanged(const Settings& before);
    void needsChanged();
    void speedChanged() { transport_.setSpeed(session_.speed); }
    void loopChanged();

    void setPaused(bool paused);
    void step(int frames);
    void seek(std::int64_t index) { transport_.seek(index); }

    void startRecording();
    // Throws an Error unless a video is being analysed.
    AnalysisProcessor& analysis();

private:
    void handle(const Delivery& delivery);
    void handle(FeedOpened opened);
    void handle(const FeedLost& lost);
    void handle(FeedEnded /*ended*/) { reachEnd(); }
    void handle(const FeedFailed& failed) { pastRange_ ? reachEnd() : fail(failed.reason); }

    void startProcessor(std::vector<Frame> samples);
    void process(const Delivery& delivery);
    void startOutputs();
    void refreshView();
    void followCameraSettings(const SourceSettings& before);
    RunInfo runInfo();

    bool limitReached() const;
    bool outputsEndTheRun() const;
    void reachEnd();
    void fail(const std::string& reason);
    void end(SourceState state, const std::string& detail = {});
    void setState(SourceState state, const std::string& detail = {});

    SessionState& session_;
    std::string address_;
    SourceState state_ = SourceState::opening;
    FeedInfo feed_;
    bool pastRange_ = false;  // frames are read only to decide those of the range that are held
    TrackingStage tracking_;
    std::unique_ptr<Processor> processor_;  // from when the source has opened
    Dispatcher dispatcher_;
    Presenter presenter_;
    Transport transport_;
};

}  // namespace blobscope
