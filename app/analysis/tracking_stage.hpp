#pragma once

#include <deque>
#include <memory>
#include <span>

#include "core/frame_result.hpp"
#include "geometry/outlines.hpp"
#include "settings/track_settings.hpp"
#include "track/look_ahead.hpp"
#include "track/tracker.hpp"

namespace blobscope {

// From a frame's detections to its tracks, blob ids, true shapes and outlines. It needs no device and no
// picture, and uses no id twice. One thread at a time.
class TrackingStage {
public:
    // Frames are held back only if their results `mayWait`.
    explicit TrackingStage(bool mayWait = false) : mayWait_(mayWait) {}

    bool looksAhead(const TrackSettings& settings) const {
        return mayWait_ && settings.enabled && settings.lookAhead;
    }

    // Gives the next frame its tracks at once. Any frames that were held become ready, and come before it.
    void track(FrameResult& frame);
    // The same for the last frame with other settings, advancing nothing.
    void preview(FrameResult& frame) const;
    const TrackSettings& inForce() const { return tracker_->inForce(); }

    // In place of track(), where looksAhead() holds. The frame needs its shadings.
    void hold(std::shared_ptr<FrameResult> frame);
    // Ends every track, so that all held frames become ready.
    void endTracks();
    // The oldest held frame with its tracks, or null if it is not ready.
    std::shared_ptr<FrameResult> takeReady();

    // Of a frame that has its tracks. `runs` are those of its detections.
    void traceOutlines(FrameResult& frame, std::span<const Run> runs);
    // Makes what is needed of a frame that has its tracks and detections, and nothing else yet.
    void addPointsAndOutlines(FrameResult& frame, const Needs& needs);

private:
    void beginFrame(const FrameResult& frame, bool held);
    void collectReady();
    void finishTracks(FrameResult& frame);

    bool mayWait_;
    bool holding_ = false;  // which of these two is in charge
    std::unique_ptr<Tracker> tracker_ = std::make_unique<Tracker>();
    std::unique_ptr<LookAhead> lookAhead_ = std::make_unique<LookAhead>();
    std::deque<std::shared_ptr<FrameResult>> ready_;
    OutlineTracer tracer_;

    std::int64_t breaks_ = 0;  // of the last frame
    Size size_;
    TrackId highestId_ = 0;
    TrackId earlierIds_ = 0;  // those used before the tracker in charge, which counts from 1 again
};

}  // namespace blobscope
