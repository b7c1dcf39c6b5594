#include "analysis/analyzer.hpp"

#include <algorithm>
#include <utility>

#include "settings/settings.hpp"

namespace blobscope {
namespace {

// Filled blobs give their count without the list, which may have stayed on the device.
std::size_t countPoints(const Detection& detection, const DetectSettings& settings) {
    std::size_t count = 0;
    if (settings.pointSet == PointSet::edge) {
        for (const Run& run : detection.points) count += run.length;
        return count;
    }
    for (const Blob& blob : detection.blobs) count += blob.area;
    return settings.maxPoints > 0 ? std::min<std::size_t>(count, settings.maxPoints) : count;
}

}  // namespace

Analyzer::Analyzer(std::shared_ptr<Device> device, TrackingStage& tracking)
    : detector_(std::make_unique<Detector>(std::move(device))), tracking_(tracking) {}

void Analyzer::setDevice(std::shared_ptr<Device> device) {
    detector_ = std::make_unique<Detector>(std::move(device));
}

void Analyzer::relearn(std::span<const Frame> samples, const DetectSettings& settings) {
    detector_->start(samples, settings);
    // So that the last frame can be looked at again.
    if (frame_) detect(Pass::advance, settings, {});
}

void Analyzer::startOnSinglePicture(const Frame& picture, const DetectSettings& settings) {
    detector_->start({&picture, 1}, settings);
}

View Analyzer::process(const Frame& frame, const Stamp& stamp,
                       const std::shared_ptr<const Settings>& settings, const Needs& outputs,
                       const ViewNeeds& window) {
    frame_ = frame;
    stamp_ = stamp;
    if (!tracking_.looksAhead(settings->track)) return analyse(Pass::advance, settings, outputs, window);

    detect(Pass::advance, settings->detect, {.runs = true});
    // Not a recycled one: each of the many held frames would keep the room of the largest that it ever was.
    auto held = std::make_shared<FrameResult>();
    fillIn(*held, settings, true);
    tracking_.hold(std::move(held));
    return {};
}

void Analyzer::complete(View& view, const ViewNeeds& window) {
    view.inspection = detector_->inspect(window.inspection);
    if (!window.result.outlines || !view.result->outlines.empty()) return;
    // A copy, since outputs may be reading the result.
    const std::shared_ptr<FrameResult> outlined = results_.take();
    *outlined = *view.result;
    traceOutlines(*outlined, view.times);
    view.result = outlined;
}

View Analyzer::reprocess(const std::shared_ptr<const Settings>& settings, const ViewNeeds& window) {
    View view = analyse(Pass::repeat, settings, window.result, window);
    complete(view, window);
    return view;
}

void Analyzer::traceOutlines(FrameResult& result, StageTimes& times) {
    const Clock::time_point start = Clock::now();
    tracking_.traceOutlines(result, result.hasDetections ? result.runs : detection_.runs);
    times.outlines = toMilliseconds(Clock::now() - start);
}

void Analyzer::captureBackground() {
    if (frame_) detector_->setBackground(frame_);
}

View Analyzer::analyse(Pass pass, const std::shared_ptr<const Settings>& settings, const Needs& outputs,
                       const ViewNeeds& window) {
    auto lap = [start = Clock::now()]() mutable {
        const Clock::time_point now = Clock::now();
        return toMilliseconds(now - std::exchange(start, now));
    };
    View view{.picture = frame_};

    const bool edges = settings->detect.pointSet == PointSet::edge;
    const bool outlines = outputs.outlines || window.result.outlines;
    detect(pass, settings->detect,
           {.runs = settings->track.enabled || outlines || outputs.detections,
            .points = outputs.points || window.result.points || (window.scene && edges),
            .scene = window.scene});
    view.pointCount = countPoints(detection_, settings->detect);
    const std::shared_ptr<FrameResult> result = results_.take();
    fillIn(*result, settings, outputs.detections);
    view.times.detect = lap();

    pass == Pass::advance ? tracking_.track(*result) : tracking_.preview(*result);
    // They were only lent, so that queues and copies of results do not carry them.
    if (!result->hasDetections) swapDetections(*result);
    view.tracking = tracking_.inForce();
    view.times.track = lap();

    if (outputs.outlines) {
        traceOutlines(*result, view.times);
    } else {
        result->outlines.clear();
    }
    view.result = result;
    view.scene = std::move(detection_.scene);
    return view;
}

void Analyzer::detect(Pass pass, const DetectSettings& settings, const DetectNeeds& needs) {
    if (pass == Pass::repeat) return detector_->redetect(settings, needs, detection_);
    Frame timed = frame_;
    timed.time = stamp_.time;
    detector_->detect(timed, settings, needs, detection_);
}

void Analyzer::fillIn(FrameResult& result, const std::shared_ptr<const Settings>& settings,
                      bool keepsDetections) {
    result.frame = stamp_.frame;
    result.time = stamp_.time;
    result.sourceFrame = frame_.index;
    result.sourceTime = frame_.time;
    result.breaks = stamp_.breaks;
    result.size = frame_.layout.size;
    result.pixelAspect = frame_.pixelAspect;
    result.settings = settings;
    result.points.swap(detection_.points);

    result.hasDetections = keepsDetections;
    result.blobs.clear();
    result.runs.clear();
    result.shadings.clear();
    swapDetections(result);
    if (!keepsDetections) return;
    // A frame may have chroma only for an output's sake, which must not sway the tracks.
    shadingMeter_.measure(frame_, Detector::wantsColor(settings->detect), result.blobs, result.runs,
                          result.shadings);
}

void Analyzer::swapDetections(FrameResult& result) {
    result.blobs.swap(detection_.blobs);
    result.runs.swap(detection_.runs);
}

}  // namespace blobscope
