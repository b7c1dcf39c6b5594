#include "pipeline/transport.hpp"

#include <algorithm>
#include <utility>

namespace blobscope {

Transport::Transport(CaptureRequest request, bool realtime)
    : request_(std::move(request)), realtime_(realtime), capture_(std::make_unique<Capture>(request_)) {}

std::optional<TransportEvent> Transport::poll() {
    due_ = Clock::time_point::max();
    if (halted_) return std::nullopt;
    if (next_) return deliverIfDue();
    std::optional<CaptureEvent> event = capture_->take(wantsInput());
    if (!event) return std::nullopt;
    return std::visit([this](auto& happened) { return admit(std::move(happened)); }, *event);
}

std::optional<TransportEvent> Transport::admit(Input input) {
    if (input.afterBreak) pacer_.restart();
    next_ = std::move(input);
    return deliverIfDue();
}

std::optional<TransportEvent> Transport::admit(FeedOpened opened) {
    if (!feed_) clock_ = RunClock(opened.info.source);
    feed_ = opened.info;
    return opened;
}

std::optional<TransportEvent> Transport::deliverIfDue() {
    if (!next_ || !wantsInput()) return std::nullopt;
    const Clock::time_point now = Clock::now();
    due_ = pace() == Pace::realtime && !paused_ ? pacer_.dueAt(next_->time(), now) : now;
    if (due_ > now) return std::nullopt;

    Delivery delivery{.input = std::move(*next_)};
    next_.reset();
    const Input& input = delivery.input;
    delivery.stamp = clock_.stamp(input, input.afterBreak);
    if (std::exchange(wasPaused_, paused_)) delivery.stamp.skipped = 0;
    // A file is decoded ahead of time, so its wait in the queue is no delay.
    delivery.latencyStart = pace() == Pace::live ? input.picture.decodedAt : now;
    position_ = input.index();
    steps_ = std::max(steps_ - 1, 0);
    return delivery;
}

Pace Transport::pace() const {
    if (feed_ && feed_->source.live) return Pace::live;
    return realtime_ ? Pace::realtime : Pace::unhurried;
}

void Transport::setSettings(const SourceSettings& settings) {
    request_.settings = settings;
    capture_->setSettings(settings);
}

void Transport::reopen() {
    capture_.reset();  // a camera must be closed before it is opened again
    request_.afterBreak = feed_.has_value();
    capture_ = std::make_unique<Capture>(request_);
    halted_ = false;
}

void Transport::setLoop(bool loop) {
    request_.loop = loop;
    capture_->setLoop(loop);
}

void Transport::setPaused(bool paused) {
    paused_ = paused;
    wasPaused_ |= paused;
    pacer_.restart();
}

void Transport::step(int frames) {
    if (frames < 0) return seek(position_ + frames);
    if (!halted_) steps_ += frames;
}

void Transport::seek(std::int64_t index) {
    if (!feed_ || !feed_->source.seekable) return;
    position_ = std::max(index, feed_->firstFrame);
    next_.reset();
    steps_ = 1;
    halted_ = false;
    capture_->seek(position_);
}

void Transport::halt() {
    next_.reset();
    steps_ = 0;
    halted_ = true;
}

}  // namespace blobscope
