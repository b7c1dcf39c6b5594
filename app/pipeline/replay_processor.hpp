#pragma once

#include "pipeline/processor.hpp"
#include "pipeline/replay.hpp"
#include "pipeline/session_state.hpp"

namespace blobscope {

// Hands on recorded results, with the run's numbers and the user's own overlay and outputs.
class ReplayProcessor final : public Processor {
public:
    ReplayProcessor(const SessionState& session, std::shared_ptr<const Settings> recorded)
        : session_(session), recorded_(std::move(recorded)) {}

    std::shared_ptr<const Settings> settings() override {
        return merger_.merge(recorded_, session_.settings);
    }
    View process(const Delivery& delivery, bool shown) override;

private:
    std::optional<View> repeat() override;

    const SessionState& session_;
    std::shared_ptr<const Settings> recorded_;
    ReplaySettings merger_;
    View last_;
};

}  // namespace blobscope
