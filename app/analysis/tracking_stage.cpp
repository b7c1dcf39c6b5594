#include "analysis/tracking_stage.hpp"

#include <algorithm>
#include <utility>

#include "analysis/point_picker.hpp"
#include "geometry/pixel_aspect.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

Observation observationOf(const FrameResult& frame) {
    return {frame.time, frame.size, frame.blobs, frame.runs};
}

void giveTrueShapes(FrameResult& frame) {
    for (Track& track : frame.tracks) giveTrueShape(track, frame.pixelAspect);
}

void raiseIds(FrameResult& frame, TrackId step) {
    for (Track& track : frame.tracks) track.id += step;
    for (TrackId& id : frame.blobIds) id += id == 0 ? 0 : step;
}

}  // namespace

void TrackingStage::track(FrameResult& frame) {
    beginFrame(frame, false);
    tracker_->update(observationOf(frame), frame.settings->track, frame.tracks, frame.blobIds);
    finishTracks(frame);
}

void TrackingStage::preview(FrameResult& frame) const {
    tracker_->preview(observationOf(frame), frame.settings->track, frame.tracks, frame.blobIds);
    giveTrueShapes(frame);
}

void TrackingStage::hold(std::shared_ptr<FrameResult> frame) {
    beginFrame(*frame, true);
    lookAhead_->push(std::move(frame));
    collectReady();
}

void TrackingStage::endTracks() {
    if (!holding_) return tracker_->reset();
    lookAhead_->finish();
    collectReady();
}

std::shared_ptr<FrameResult> TrackingStage::takeReady() {
    if (ready_.empty()) return nullptr;
    std::shared_ptr<FrameResult> frame = std::move(ready_.front());
    ready_.pop_front();
    return frame;
}

void TrackingStage::traceOutlines(FrameResult& frame, std::span<const Run> runs) {
    tracer_.trace(runs, frame.blobIds, frame.settings->detect.connectivity, frame.settings->outline,
                  frame.outlines, frame.size);
}

void TrackingStage::addPointsAndOutlines(FrameResult& frame, const Needs& needs) {
    if (needs.points) frame.points = pickPoints(frame.runs, frame.settings->detect);
    if (needs.outlines) traceOutlines(frame, frame.runs);
}

void TrackingStage::beginFrame(const FrameResult& frame, bool held) {
    if (held != holding_ || frame.breaks != breaks_ || frame.size != size_) endTracks();
    breaks_ = frame.breaks;
    size_ = frame.size;
    if (std::exchange(holding_, held) == held) return;
    earlierIds_ = highestId_;
    tracker_ = std::make_unique<Tracker>();
    lookAhead_ = std::make_unique<LookAhead>();
}

void TrackingStage::collectReady() {
    while (std::shared_ptr<FrameResult> frame = lookAhead_->pop()) {
        finishTracks(*frame);
        ready_.push_back(std::move(frame));
    }
}

void TrackingStage::finishTracks(FrameResult& frame) {
    giveTrueShapes(frame);
    if (!frame.settings->track.enabled || frame.tracks.empty()) return;
    if (earlierIds_ > 0) raiseIds(frame, earlierIds_);
    highestId_ = std::max(highestId_, frame.tracks.back().id);
}

}  // namespace blobscope
