#include "pipeline/analysis_processor.hpp"

#include "media/picture_file.hpp"

namespace blobscope {
namespace {

// Colour is read whatever the mode, since the mode may change later.
Frame readBackground(const std::string& path) {
    // An absolute path is never taken for a URL or a camera.
    const std::optional<Frame> picture =
        openSource(std::filesystem::absolute(path).string(), {})->read(allocateHostMemory, true);
    if (!picture) throw Error("{} holds no picture to use as the background", path);
    return *picture;
}

}  // namespace

AnalysisProcessor::AnalysisProcessor(SessionState& session, TrackingStage& tracking,
                                     std::vector<Frame> samples, const SourceInfo& source)
    : session_(session),
      tracking_(tracking),
      samples_(std::move(samples)),
      singlePicture_(source.singlePicture),
      unrelatedPictures_(source.unrelatedPictures) {}

Needs AnalysisProcessor::needs(Needs ofOutputs) const {
    ofOutputs.color |= Detector::wantsColor(session_.settings->detect);
    return ofOutputs;
}

std::shared_ptr<const Settings> AnalysisProcessor::settings() {
    if (!unrelatedPictures_) return session_.settings;
    if (std::exchange(untrackedFrom_, session_.settings) != session_.settings) {
        Settings settings = *session_.settings;
        settings.track.enabled = false;
        untracked_ = std::make_shared<const Settings>(std::move(settings));
    }
    return untracked_;
}

bool AnalysisProcessor::prepare() {
    if (!session_.device) return false;
    if (device_ != session_.device) adoptDevice();
    if (loadingBackground_.valid() && loadingBackground_.wait_for(Time()) == std::future_status::ready)
        adoptLoadedBackground();
    // The first frame waits for its background, so that a run repeats. Later ones wait for no disk.
    return !loadingBackground_.valid() || analyzer().holdsFrame();
}

void AnalysisProcessor::adoptDevice() {
    device_ = session_.device;
    if (analyzer_) {
        analyzer_->setDevice(device_);
    } else {
        analyzer_.emplace(device_, tracking_);
    }
    relearnBackground();
    if (!session_.options.interactive) samples_.clear();
    startLoadingBackground();
}

void AnalysisProcessor::settingsChanged(const Settings& before) {
    if (!analyzer_) return;
    const DetectSettings& settings = session_.settings->detect;
    const bool startsLearning = Detector::wantsSamples(settings) && !Detector::wantsSamples(before.detect);
    if (startsLearning && !samples_.empty()) relearnBackground();
    if (settings.backgroundFile != before.detect.backgroundFile) startLoadingBackground();
}

View AnalysisProcessor::process(const Delivery& delivery, bool shown) {
    // A background that was asked for is the ground that the pictures share.
    const DetectSettings& detect = session_.settings->detect;
    if (unrelatedPictures_ && detect.mode != Mode::background && detect.backgroundFile.empty())
        analyzer().startOnSinglePicture(delivery.input.picture, detect);
    return analyzer().process(delivery.input.picture, delivery.stamp, settings(),
                              session_.outputs.needs(*session_.settings),
                              shown ? session_.viewNeeds : ViewNeeds());
}

void AnalysisProcessor::complete(View& view, bool shown) {
    if (shown) analyzer().complete(view, session_.viewNeeds);
    analyzer().learn();
}

std::optional<View> AnalysisProcessor::repeat() {
    if (!analyzer_ || !analyzer_->holdsFrame()) return std::nullopt;
    return analyzer_->reprocess(settings(), session_.viewNeeds);
}

void AnalysisProcessor::captureBackground() {
    analyzer().captureBackground();
    invalidateView();
}

void AnalysisProcessor::relearnBackground() {
    analyzer().relearn(samplesInForce(), session_.settings->detect);
    invalidateView();
}

// The window keeps samples for settings that may come, but they must not sway those that want none.
std::span<const Frame> AnalysisProcessor::samplesInForce() const {
    if (singlePicture_ || Detector::wantsSamples(session_.settings->detect)) return samples_;
    return {};
}

void AnalysisProcessor::startLoadingBackground() {
    const std::string& path = session_.settings->detect.backgroundFile;
    loadingBackground_ = {};
    if (!path.empty()) loadingBackground_ = session_.disk.run([path] { return readBackground(path); });
}

void AnalysisProcessor::adoptLoadedBackground() {
    try {
        analyzer().setBackground(loadingBackground_.get());
        invalidateView();
    } catch (const Error& error) {
        if (!session_.options.interactive) throw;
        session_.notices.post(Notice::Level::error, error.what());
    }
}

void AnalysisProcessor::saveBackground(const std::filesystem::path& png) {
    const Frame background = analyzer().background();
    if (!background) throw Error("there is no background to save; choose the background mode first");
    session_.disk.run([png, background, &notices = session_.notices] {
        try {
            writePng(png, background);
            notices.post(Notice::Level::info, fmt::format("Saved the background to {}", png.string()));
        } catch (const std::exception& error) {
            notices.post(Notice::Level::error, error.what());
        }
    });
}

Analyzer& AnalysisProcessor::analyzer() {
    if (!analyzer_) throw Error("no video is being analysed, since there is no OpenCL device yet");
    return *analyzer_;
}

}  // namespace blobscope
