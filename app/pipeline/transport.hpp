#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "output/sink.hpp"
#include "pipeline/capture.hpp"
#include "pipeline/run_clock.hpp"

namespace blobscope {

// An input whose time has come.
struct Delivery {
    Input input;
    Stamp stamp;
    Clock::time_point latencyStart;
};

using TransportEvent = std::variant<Delivery, FeedOpened, FeedLost, FeedEnded, FeedFailed>;

// Decides which input comes when: it plays, pauses, steps, seeks and loops. Analysis thread only.
class Transport {
public:
    // A `realtime` transport plays a file at its own pace.
    Transport(CaptureRequest request, bool realtime);

    // What has happened or is due now, if anything.
    std::optional<TransportEvent> poll();
    // When poll() will have the input that waits; never if none does.
    Clock::time_point nextDue() const { return due_; }

    // Reading begins with the first call after each FeedOpened.
    void setNeeds(FeedNeeds needs) { capture_->setNeeds(std::move(needs)); }
    // For the next time that a live source is opened.
    void setSettings(const SourceSettings& settings);
    // Frame numbers and times go on from the last.
    void reopen();

    void setSpeed(double factor) { pacer_.setSpeed(factor); }
    void setLoop(bool loop);
    void setPaused(bool paused);
    // Backwards only where the source can seek.
    void step(int frames);
    void seek(std::int64_t index);
    // Nothing more comes until a seek.
    void halt();

    bool paused() const { return paused_; }
    Pace pace() const;

private:
    bool wantsInput() const { return !paused_ || steps_ > 0; }
    std::optional<TransportEvent> admit(Input input);
    std::optional<TransportEvent> admit(FeedOpened opened);
    template <typename Event>
    std::optional<TransportEvent> admit(Event event) {
        return event;
    }
    std::optional<TransportEvent> deliverIfDue();

    CaptureRequest request_;
    bool realtime_;
    std::optional<FeedInfo> feed_;
    RunClock clock_;
    Pacer pacer_;

    std::optional<Input> next_;
    Clock::time_point due_ = Clock::time_point::max();
    std::int64_t position_ = 0;  // of the last input, or of the seek under way
    int steps_ = 0;              // inputs to let through while paused
    bool paused_ = false;
    bool wasPaused_ = false;  // since the last input, so a gap is the user's doing
    bool halted_ = false;

    std::unique_ptr<Capture> capture_;
};

}  // namespace blobscope
