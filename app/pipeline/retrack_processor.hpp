#pragma once

#include "analysis/tracking_stage.hpp"
#include "pipeline/processor.hpp"
#include "pipeline/replay.hpp"
#include "pipeline/session_state.hpp"

namespace blobscope {

// Tracks a recording again: its detections take the way that those of a video do.
class RetrackProcessor final : public Processor {
public:
    RetrackProcessor(const SessionState& session, TrackingStage& tracking,
                     std::shared_ptr<const Settings> recorded);

    Needs needs(Needs /*ofOutputs*/) const override { return {.detections = true}; }
    std::shared_ptr<const Settings> settings() override {
        return merger_.merge(recorded_, session_.settings);
    }
    View process(const Delivery& delivery, bool shown) override;

private:
    std::optional<View> repeat() override { return std::nullopt; }

    const SessionState& session_;
    TrackingStage& tracking_;
    std::shared_ptr<const Settings> recorded_;
    ReplaySettings merger_;
};

}  // namespace blobscope
