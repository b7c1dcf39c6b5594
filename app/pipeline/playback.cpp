#include "pipeline/playback.hpp"

#include <utility>

#include "compute/device.hpp"
#include "media/camera.hpp"
#include "pipeline/replay_processor.hpp"
#include "pipeline/retrack_processor.hpp"

namespace blobscope {
namespace {

CaptureRequest requestFor(const SessionState& session, const std::string& address) {
    const SessionOptions& options = session.options;
    return {.address = address,
            .settings = session.settings->source,
            // Tracks depend on the frames before the range.
            .range = options.trackAgain ? FrameRange() : options.range,
            .samples = options.interactive || Detector::wantsSamples(session.settings->detect),
            .loop = options.loop,
            .awaitsSource = options.awaitsSource,
            .onEvent = session.wake};
}

std::string describeEmptyRun(const FeedInfo& feed, const FrameRange& range) {
    const SourceInfo& source = feed.source;
    if (range == FrameRange()) return fmt::format("{} holds no frames", source.name);
    std::string extent;
    if (source.frameCount && source.duration) {
        extent = fmt::format(", which has {} frames from frame {} on and lasts {:.2f} s", *source.frameCount,
                             feed.firstFrame, toSeconds(*source.duration));
    }
    return fmt::format("the range holds no frame of {}{}; check --from, --to, --first-frame and --last-frame",
                       source.name, extent);
}

}  // namespace

Playback::Playback(SessionState& session, std::string address)
    : session_(session),
      address_(std::move(address)),
      dispatcher_(session),
      presenter_(session.board),
      transport_(requestFor(session, address_), session.options.realtime) {
    session_.board.startOver(address_);
    speedChanged();
}

Clock::time_point Playback::advance() {
    // A running source must deliver frames to keep the watchdog quiet.
    if (state_ != SourceState::running || transport_.paused()) session_.service.feed();
    if (processor_ && !processor_->prepare()) return Clock::time_point::max();
    if (state_ == SourceState::preparing) startOutputs();

    if (std::optional<TransportEvent> event = transport_.poll()) {
        std::visit([this](auto& happened) { handle(std::move(happened)); }, *event);
        return Clock::now();
    }
    refreshView();
    return transport_.nextDue();
}

void Playback::handle(FeedOpened opened) {
    feed_ = std::move(opened.info);
    session_.board.edit([&](SessionStatus& status) {
        status.source = feed_.source;
        status.replay = feed_.replay;
        status.firstFrame = feed_.firstFrame;
    });
    for (const std::string& note : feed_.source.notes) session_.notices.post(Notice::Level::warning, note);
    if (!session_.options.interactive && session_.options.loop && !feed_.source.seekable)
        session_.notices.post(
            Notice::Level::warning,
            fmt::format("--loop has no effect: {} cannot be wound back", feed_.source.name));
    if (processor_) return needsChanged();  // a camera, in another mode
    startProcessor(std::move(opened.samples));
    setState(SourceState::preparing, feed_.replay ? "" : "Starting OpenCL and learning the background");
}

void Playback::startProcessor(std::vector<Frame> samples) {
    const SessionOptions& options = session_.options;
    tracking_ = TrackingStage(feed_.source.seekable && !options.realtime && !options.interactive);
    if (!feed_.replay) {
        processor_ =
            std::make_unique<AnalysisProcessor>(session_, tracking_, std::move(samples), feed_.source);
    } else if (options.trackAgain) {
        processor_ = std::make_unique<RetrackProcessor>(session_, tracking_, feed_.run.settings);
    } else {
        processor_ = std::make_unique<ReplayProcessor>(session_, feed_.run.settings);
        return;  // its inputs bring their pictures
    }
    if (feed_.picturesAt) dispatcher_.readPicturesFrom(*feed_.picturesAt, processor_->settings()->source);
}

// The command line's outputs belong to the first source that works.
void Playback::startOutputs() {
    SessionOptions& options = session_.options;
    session_.outputs.startTogether(std::exchange(options.recording, nullptr),
                                   std::exchange(options.outputs, {}), runInfo(),
                                   std::exchange(options.beforeReplacing, nullptr));
    setState(SourceState::running);
    needsChanged();
}

void Playback::handle(const FeedLost& lost) {
    if (state_ != SourceState::waiting) {
        session_.notices.post(Notice::Level::warning, fmt::format("{}; waiting for it", lost.reason));
        session_.outputs.sourceGone();
    }
    setState(SourceState::waiting, lost.reason);
}

void Playback::handle(const Delivery& delivery) {
    if (state_ == SourceState::waiting)
        session_.notices.post(Notice::Level::info, fmt::format("{} is back", feed_.source.name));
    pastRange_ = session_.options.range.endsBefore(delivery.stamp.frame, delivery.stamp.time);
    if (pastRange_ && !dispatcher_.owesFrames()) return reachEnd();
    try {
        process(delivery);
    } catch (const Error&) {
        if (!pastRange_) throw;
        return reachEnd();
    }
    if (limitReached() || outputsEndTheRun()) end(SourceState::ended);
}

void Playback::process(const Delivery& delivery) {
    const SessionOptions& options = session_.options;
    const SourcePlace place{delivery.input.index(), delivery.input.time()};
    const bool shown = options.interactive && (transport_.paused() || feed_.replay || presenter_.wantsView());
    View view = processor_->process(delivery, shown);
    processor_->viewIsCurrent();

    const Clock::time_point processed = Clock::now();
    dispatcher_.dispatch(delivery.stamp, view, tracking_, transport_.pace());
    const Clock::time_point done = Clock::now();
    view.times.outputs = toMilliseconds(done - processed);
    view.times.latency = toMilliseconds(done - delivery.latencyStart);

    session_.service.feed();
    if (!pastRange_)
        session_.board.countFrame(place, delivery.input.size(), delivery.stamp.skipped,
                                  done - delivery.latencyStart);
    if (state_ != SourceState::running) setState(SourceState::running);
    processor_->complete(view, shown);
    if (options.interactive) {
        presenter_.follow(view.result, place.frame, delivery.input.afterBreak,
                          feed_.source.seekable && view.result->settings->track.enabled);
    }
    if (shown) presenter_.present(std::move(view));
}

void Playback::refreshView() {
    if (!session_.options.interactive || !processor_) return;
    // Most frames of a fast source are not shown, but the one that it stops at must be.
    const bool stopped = transport_.paused() || state_ == SourceState::ended || state_ == SourceState::failed;
    if (stopped && presenter_.lags()) processor_->invalidateView();
    if (std::optional<View> view = processor_->refreshView()) presenter_.present(std::move(*view));
}

bool Playback::limitReached() const {
    return session_.options.frameLimit && dispatcher_.framesTaken() >= *session_.options.frameLimit;
}

// A file can be run again, but what a live source shows is gone, so it outlasts an output that fails on
// the way. Only a run that has nothing left to feed, as when its pipe has closed, ends.
bool Playback::outputsEndTheRun() const {
    const Outputs& outputs = session_.outputs;
    if (session_.options.interactive) return false;
    if (outputs.failedToStart()) return true;
    if (!feed_.source.live) return outputs.plannedFailed();
    return outputs.fileFailed() && !outputs.has(Outputs::Role::file) &&
           !outputs.has(Outputs::Role::recording) && session_.settings->network == NetworkSettings();
}

void Playback::reachEnd() {
    dispatcher_.framesTaken() > 0 ? end(SourceState::ended)
                                  : fail(describeEmptyRun(feed_, session_.options.range));
}

void Playback::fail(const std::string& reason) {
    session_.failed = true;
    session_.notices.post(Notice::Level::error, reason);
    end(SourceState::failed, reason);
}

void Playback::end(SourceState state, const std::string& detail) {
    transport_.halt();
    releaseHeldFrames();
    session_.outputs.sourceGone();
    state_ = state;
    refreshView();
    setState(state, detail);
    if (!session_.options.interactive || limitReached())
        session_.board.edit([](SessionStatus& status) { status.finished = true; });
}

void Playback::setState(SourceState state, const std::string& detail) {
    state_ = state;
    session_.board.edit([&](SessionStatus& status) {
        status.state = state;
        status.detail = detail;
    });
}

void Playback::settingsChanged(const Settings& before) {
    transport_.setSettings(session_.settings->source);
    if (processor_) processor_->settingsChanged(before);
    needsChanged();
    const SourceSettings& source = session_.settings->source;
    if (feed_.source.images &&
        (source.channel != before.source.channel || source.imageRate != before.source.imageRate))
        session_.notices.post(Notice::Level::info, "Open the source again for that to take effect");
    if (source != before.source && isCamera(address_)) followCameraSettings(before.source);
}

void Playback::followCameraSettings(const SourceSettings& before) {
    const SourceSettings& settings = session_.settings->source;
    SourceSettings withNewControls = before;
    withNewControls.cameraControls = settings.cameraControls;
    if (withNewControls != settings || state_ == SourceState::failed) {
        transport_.reopen();
    } else if (state_ == SourceState::running) {
        applyCameraControls(address_, settings.cameraControls);
    }
}

void Playback::needsChanged() {
    if (!processor_ || state_ == SourceState::preparing) return;
    processor_->invalidateView();
    FeedNeeds wanted{.result = processor_->needs(session_.outputs.needs(*session_.settings))};
    // Frames are read ahead, and the window may ask for any part of the one on show.
    if (session_.options.interactive)
        wanted.result = {
            .points = true, .outlines = true, .picture = true, .color = true, .detections = true};
    if (session_.device) wanted.allocate = session_.device->frameAllocator();
    transport_.setNeeds(std::move(wanted));
}

void Playback::loopChanged() {
    transport_.setLoop(session_.options.loop);
    if (session_.options.loop && state_ == SourceState::ended) seek(feed_.firstFrame);
}

void Playback::setPaused(bool paused) {
    transport_.setPaused(paused);
    session_.board.edit([&](SessionStatus& status) { status.paused = paused; });
    if (!paused && state_ == SourceState::ended) seek(feed_.firstFrame);
}

void Playback::step(int frames) {
    setPaused(true);
    transport_.step(frames);
}

void Playback::startRecording() {
    if (session_.outputs.has(Outputs::Role::recording)) return;
    if (!processor_ || state_ == SourceState::preparing)
        throw Error("there is nothing to record yet; open a source first");
    session_.outputs.add(Outputs::Role::recording, startDatedRecording(runInfo()));
    needsChanged();
}

AnalysisProcessor& Playback::analysis() {
    auto* analysis = dynamic_cast<AnalysisProcessor*>(processor_.get());
    if (!analysis) throw Error("no video is being analysed; open one first");
    return *analysis;
}

RunInfo Playback::runInfo() {
    RunInfo run = feed_.run;
    run.settings = processor_->settings();
    if (!feed_.replay) run.startedAt = std::chrono::system_clock::now();
    return run;
}

}  // namespace blobscope
