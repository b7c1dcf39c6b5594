#include "analysis/analyzer.hpp"

#include <algorithm>
#include <utility>

#include "geometry/pixel_aspect.hpp"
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

Analyzer::Analyzer(std::shared_ptr<Device> device)
    : detector_(std::make_unique<Detector>(std::move(device))) {}

void Analyzer::setDevice(std::shared_ptr<Device> device) {
    detector_ = std::make_unique<Detector>(std::move(device));
}

void Analyzer::relearn(std::span<const Frame> samples, const DetectSettings& settings) {
    detector_->start(samples, settings);
    if (!frame_) return;
    // So that the held frame can be looked at again.
    Frame timed = frame_;
    timed.time = stamp_.time;
    detector_->detect(timed, settings, {}, detection_);
}

void Analyzer::startOnSinglePicture(const Frame& picture, const DetectSettings& settings) {
    detector_->start({&picture, 1}, settings);
}

View Analyzer::process(const Frame& frame, const Stamp& stamp,
                       const std::shared_ptr<const Settings>& settings, const Needs& outputs,
                       const ViewNeeds& window) {
    if (frame.layout.size != frame_.layout.size) tracker_.reset();
    frame_ = frame;
    stamp_ = stamp;
    return analyse(Pass::advance, settings, outputs, window);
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
    tracer_.trace(detection_.runs, result.blobIds, result.settings->detect.connectivity,
                  result.settings->outline, result.outlines, result.size);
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
    const DetectNeeds wanted{.runs = settings->track.enabled || outputs.outlines || window.result.outlines,
                             .points = outputs.points || window.result.points || (window.scene && edges),
                             .scene = window.scene};
    if (pass == Pass::advance) {
        Frame timed = frame_;
        timed.time = stamp_.time;
        detector_->detect(timed, settings->detect, wanted, detection_);
    } else {
        detector_->redetect(settings->detect, wanted, detection_);
    }
    view.pointCount = countPoints(detection_, settings->detect);
    view.times.detect = lap();

    const std::shared_ptr<FrameResult> result = results_.take();
    result->frame = stamp_.frame;
    result->time = stamp_.time;
    result->sourceFrame = frame_.index;
    result->sourceTime = frame_.time;
    result->size = frame_.layout.size;
    result->pixelAspect = frame_.pixelAspect;
    result->settings = settings;
    result->points.swap(detection_.points);

    const Observation observation{stamp_.time, result->size, detection_.blobs, detection_.runs};
    if (pass == Pass::advance) {
        tracker_.update(observation, settings->track, result->tracks, result->blobIds);
    } else {
        tracker_.preview(observation, settings->track, result->tracks, result->blobIds);
    }
    for (Track& track : result->tracks) giveTrueShape(track, frame_.pixelAspect);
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

}  // namespace blobscope
