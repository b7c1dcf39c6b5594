#include "pipeline/playback.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "compute/device.hpp"
#include "media/camera.hpp"
#include "media/picture_file.hpp"

namespace blobscope {

Playback::Playback(SessionState& session, std::string address)
    : session_(session), address_(std::move(address)), presenter_(session.board) {
    session_.board.startOver(address_);
    speedChanged();
    startCapture();
}

void Playback::startCapture() {
    capture_.reset();  // a camera must be closed before it is opened again
    const SessionOptions& options = session_.options;
    capture_ = std::make_unique<Capture>(
        CaptureRequest{.address = address_,
                       .settings = session_.settings->source,
                       .range = options.range,
                       .samples = options.interactive || Detector::wantsSamples(session_.settings->detect),
                       .loop = options.loop,
                       .onEvent = session_.wake});
}

Clock::time_point Playback::advance() {
    const Clock::time_point now = Clock::now();
    // A running source must deliver frames to keep the watchdog quiet.
    if (state_ != SourceState::running || paused_) session_.service.feed();
    if (!capture_ || (awaitsDevice_ && !session_.device)) return Clock::time_point::max();
    if (std::exchange(awaitsDevice_, false)) begin();
    if (!next_) {
        if (std::optional<CaptureEvent> event = capture_->take(wantsFrame())) {
            std::visit([this](auto&& happened) { handle(std::forward<decltype(happened)>(happened)); },
                       std::move(*event));
            if (!next_) return now;
            if (next_->afterBreak) pacer_.restart();
        }
    }
    Clock::time_point due = Clock::time_point::max();
    if (next_ && wantsFrame()) {
        const bool paced = session_.options.realtime && !feed_.source.live && !paused_;
        due = paced ? pacer_.dueAt(next_->time(), now) : now;
    }
    if (next_ && due <= now) {
        const Input input = std::move(*next_);
        next_.reset();
        // A file is decoded ahead of time, so its wait in the queue is no delay.
        process(input, feed_.source.live ? input.picture.decodedAt : now);
    } else if (stale_) {
        refresh();
    }
    return due;
}

void Playback::handle(FeedOpened opened) {
    feed_ = std::move(opened.info);
    samples_ = std::move(opened.samples);
    recordedSettings_ = feed_.run.settings;
    session_.board.edit([&](SessionStatus& status) {
        status.source = feed_.source;
        status.replay = feed_.replay;
        status.firstFrame = feed_.firstFrame;
    });
    awaitsDevice_ = !feed_.replay && !session_.device;
    if (!awaitsDevice_) return begin();
    setState(SourceState::preparing, "Waiting for an OpenCL device");
}

void Playback::handle(const FeedLost& lost) {
    if (state_ != SourceState::waiting) {
        session_.notices.post(Notice::Level::warning, fmt::format("{}; waiting for it", lost.reason));
        session_.outputs.sourceGone();
    }
    setState(SourceState::waiting, lost.reason);
}

void Playback::begin() {
    if (!std::exchange(begun_, true)) {
        clock_ = RunClock(feed_.source);
        if (!feed_.replay) prepareAnalyzer();
        // The command line's outputs belong to the first source that works.
        if (const SinkOpener open = std::exchange(session_.options.recording, nullptr)) {
            session_.outputs.add(Outputs::Role::recording, open(runInfo()));
        }
        for (const SinkOpener& open : std::exchange(session_.options.outputs, {})) {
            session_.outputs.add(Outputs::Role::file, open(runInfo()));
        }
    }
    needsChanged();
}

void Playback::prepareAnalyzer() {
    setState(SourceState::preparing, "Building kernels and learning the background");
    if (analyzer_) {
        analyzer_->setDevice(session_.device);
    } else {
        analyzer_.emplace(session_.device);
    }
    analyzer().relearn(samplesInForce(), session_.settings->detect);
    if (!session_.options.interactive) samples_.clear();
    loadBackground();
}

// The window keeps samples for settings that may come, but they must not sway those that want none.
std::span<const Frame> Playback::samplesInForce() const {
    if (feed_.source.singlePicture || Detector::wantsSamples(session_.settings->detect)) return samples_;
    return {};
}

void Playback::loadBackground() {
    const DetectSettings& settings = session_.settings->detect;
    if (settings.backgroundFile.empty()) return;
    try {
        // An absolute path is never taken for a URL or a camera. Colour is read whatever the mode, since
        // the mode may change later.
        const std::optional<Frame> picture =
            openSource(std::filesystem::absolute(settings.backgroundFile).string(), {})
                ->read(allocateHostMemory, true);
        if (!picture) throw Error("{} holds no picture to use as the background", settings.backgroundFile);
        analyzer().setBackground(*picture);
    } catch (const Error& error) {
        if (!session_.options.interactive) throw;
        session_.notices.post(Notice::Level::error, error.what());
    }
}

void Playback::process(const Input& input, Clock::time_point start) {
    if (state_ == SourceState::waiting) {
        session_.notices.post(Notice::Level::info, fmt::format("{} is back", feed_.source.name));
    }
    const bool afterBreak = std::exchange(reopened_, false) || input.afterBreak;
    const Stamp stamp = clock_.stamp(input, afterBreak);
    const FrameRange& range = session_.options.range;
    if (range.endsBefore(stamp.frame, stamp.time)) return end(SourceState::ended);
    if (afterBreak && analyzer_) analyzer_->endTracks();
    const bool interactive = session_.options.interactive;
    const bool shown = interactive && (paused_ || feed_.replay || presenter_.wantsView());
    View view = input.recorded ? replay(input, stamp)
                               : analyzer().process(input.picture, stamp, session_.settings,
                                                    session_.outputs.needs(*session_.settings),
                                                    shown ? session_.viewNeeds : ViewNeeds());

    const Clock::time_point analysed = Clock::now();
    if (!range.startsAfter(stamp.frame, stamp.time)) {
        session_.outputs.push(view.picture, view.result, feed_.source.live);
        ++delivered_;
    }
    const Clock::time_point done = Clock::now();
    view.times.outputs = toMilliseconds(done - analysed);
    view.times.latency = toMilliseconds(done - start);

    position_ = input.index();
    steps_ = std::max(steps_ - 1, 0);
    stale_ = false;
    session_.service.feed();
    session_.board.countFrame(*view.result, std::exchange(wasPaused_, paused_) ? 0 : stamp.skipped,
                              done - start);
    if (state_ != SourceState::running) setState(SourceState::running);
    if (interactive) {
        presenter_.follow(view.result, afterBreak,
                          feed_.source.seekable && view.result->settings->track.enabled);
    }
    if (shown) {
        if (!feed_.replay) analyzer().complete(view, session_.viewNeeds);
        presenter_.present(std::move(view));
    }
    if (!feed_.replay) analyzer().learn();
    if (limitReached() || cannotGoOn()) end(SourceState::ended);
}

View Playback::replay(const Input& input, const Stamp& stamp) {
    FrameResult& result = *input.recorded;
    result.sourceFrame = std::exchange(result.frame, stamp.frame);
    result.sourceTime = std::exchange(result.time, stamp.time);
    recordedSettings_ = result.settings;
    result.settings = replaySettings_.merge(recordedSettings_, session_.settings);
    View view{.picture = input.picture, .result = input.recorded};
    view.inspection.inForce = result.settings->detect;
    for (const Run& run : result.points) view.pointCount += run.length;
    return view;
}

void Playback::refresh() {
    stale_ = false;
    if (!session_.options.interactive || !begun_) return;
    if (feed_.replay) return presenter_.restyle(replaySettings_.merge(recordedSettings_, session_.settings));
    if (analyzer().holdsFrame())
        presenter_.present(analyzer().reprocess(session_.settings, session_.viewNeeds));
}

bool Playback::limitReached() const {
    return session_.options.frameLimit && delivered_ >= *session_.options.frameLimit;
}

// A file can be run again, but what a live source shows is gone, so it outlasts a failed output. Only a
// run that has nothing left to feed, as when its pipe has closed, ends.
bool Playback::cannotGoOn() const {
    const Outputs& outputs = session_.outputs;
    if (session_.options.interactive || !outputs.anyFailed()) return false;
    if (!feed_.source.live) return true;
    return outputs.fileFailed() && !outputs.has(Outputs::Role::file) &&
           !outputs.has(Outputs::Role::recording) && session_.settings->network == NetworkSettings();
}

void Playback::fail(const std::string& reason) {
    session_.failed = true;
    session_.notices.post(Notice::Level::error, reason);
    end(SourceState::failed, reason);
}

void Playback::end(SourceState state, const std::string& detail) {
    next_.reset();
    steps_ = 0;
    if (capture_ && presenter_.lags()) refresh();
    session_.outputs.sourceGone();
    const bool finished = !session_.options.interactive || limitReached();
    if (finished) capture_.reset();
    setState(state, detail);
    if (finished) session_.board.edit([](SessionStatus& status) { status.finished = true; });
}

void Playback::abandon(const std::string& reason) {
    capture_.reset();
    fail(reason);
}

void Playback::setState(SourceState state, const std::string& detail) {
    state_ = state;
    session_.board.edit([&](SessionStatus& status) {
        status.state = state;
        status.detail = detail;
    });
}

void Playback::settingsChanged(const Settings& before) {
    const Settings& settings = *session_.settings;
    if (!capture_) return;
    capture_->setSettings(settings.source);
    if (analyzer_) {
        const bool startsLearning =
            Detector::wantsSamples(settings.detect) && !Detector::wantsSamples(before.detect);
        if (startsLearning && !samples_.empty()) relearnBackground();
        if (settings.detect.backgroundFile != before.detect.backgroundFile) loadBackground();
    }
    needsChanged();
    if (settings.source == before.source || !isCamera(address_)) return;

    SourceSettings withNewControls = before.source;
    withNewControls.cameraControls = settings.source.cameraControls;
    if (withNewControls != settings.source || state_ == SourceState::failed) {
        reopened_ = begun_;
        startCapture();
    } else if (state_ == SourceState::running) {
        applyCameraControls(address_, settings.source.cameraControls);
    }
}

void Playback::deviceChanged() {
    if (!capture_ || !analyzer_) return;
    const SourceState state = state_;
    prepareAnalyzer();
    setState(state);
    needsChanged();
}

void Playback::needsChanged() {
    stale_ = true;
    if (!capture_ || !begun_) return;
    FeedNeeds wanted{.result = session_.outputs.needs(*session_.settings)};
    wanted.result.color |= !feed_.replay && Detector::wantsColor(session_.settings->detect);
    // Frames are read ahead, and the window may ask for any part of the one on show.
    if (session_.options.interactive) wanted.result = {.points = true, .outlines = true, .color = true};
    if (session_.device) wanted.allocate = session_.device->frameAllocator();
    capture_->setNeeds(std::move(wanted));
}

void Playback::loopChanged() {
    if (capture_) capture_->setLoop(session_.options.loop);
    if (session_.options.loop && state_ == SourceState::ended) seek(feed_.firstFrame);
}

void Playback::setPaused(bool paused) {
    paused_ = paused;
    wasPaused_ |= paused;
    stale_ |= presenter_.lags();
    pacer_.restart();
    session_.board.edit([&](SessionStatus& status) { status.paused = paused; });
    if (!paused && state_ == SourceState::ended) seek(feed_.firstFrame);
}

void Playback::step(int frames) {
    setPaused(true);
    if (frames < 0) return seek(position_ + frames);
    if (state_ != SourceState::ended) steps_ += frames;
}

void Playback::seek(std::int64_t index) {
    if (!capture_ || !begun_ || !feed_.source.seekable) return;
    position_ = std::max(index, feed_.firstFrame);
    next_.reset();
    steps_ = 1;
    capture_->seek(position_);
}

void Playback::startRecording() {
    if (session_.outputs.has(Outputs::Role::recording)) return;
    if (!begun_) throw Error("there is nothing to record yet; open a source first");
    const std::filesystem::path path = freshOutputPath(session_.settings->record.folder, ".blobs");
    session_.outputs.add(Outputs::Role::recording,
                         openFileOutput(Content::recording, path.string(), false, runInfo()));
    needsChanged();
}

void Playback::captureBackground() {
    analyzer().captureBackground();
    stale_ = true;
}

void Playback::relearnBackground() {
    analyzer().relearn(samplesInForce(), session_.settings->detect);
    stale_ = true;
}

void Playback::saveBackground(const std::filesystem::path& png) {
    const Frame background = analyzer().background();
    if (!background) throw Error("there is no background to save; choose the background mode first");
    writePng(png, background);
    session_.notices.post(Notice::Level::info, fmt::format("Saved the background to {}", png.string()));
}

Analyzer& Playback::analyzer() {
    if (!analyzer_) throw Error("no video is being analysed; open one first");
    return *analyzer_;
}

RunInfo Playback::runInfo() {
    RunInfo run = feed_.run;
    run.settings =
        feed_.replay ? replaySettings_.merge(recordedSettings_, session_.settings) : session_.settings;
    if (!feed_.replay) run.startedAt = std::chrono::system_clock::now();
    return run;
}

}  // namespace blobscope
