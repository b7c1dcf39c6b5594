#include "pipeline/board.hpp"

#include <utility>

namespace blobscope {

void Board::edit(const std::function<void(SessionStatus&)>& change) {
    {
        const std::lock_guard lock(mutex_);
        change(status_);
    }
    edited_.notify_all();
    if (onChange_) onChange_();
}

void Board::startOver(const std::string& address) {
    edit([&](SessionStatus& status) {
        status = {.state = SourceState::opening,
                  .address = address,
                  .source = {.name = withoutPassword(address)},
                  .loop = status.loop,
                  .speed = status.speed};
        meter_ = {};
        view_.reset();
        marks_.clear();
    });
}

void Board::countFrame(SourcePlace place, Size size, std::int64_t dropped, Time latency) {
    const std::lock_guard lock(mutex_);
    ++status_.frames;
    status_.dropped += dropped;
    status_.sourceFrame = place.frame;
    status_.sourceTime = place.time;
    status_.source.size = size;
    meter_.add(latency, Clock::now());
}

void Board::show(View view) {
    {
        const std::lock_guard lock(mutex_);
        view.restarted |= view_ && view_->restarted;
        view_ = std::move(view);
    }
    if (onChange_) onChange_();
}

void Board::mark(TimelineMark mark) {
    constexpr std::size_t mostWaiting = 4096;
    const std::lock_guard lock(mutex_);
    if (marks_.size() < mostWaiting) marks_.push_back(mark);
}

SessionStatus Board::status() const {
    const std::lock_guard lock(mutex_);
    SessionStatus status = status_;
    status.framesPerSecond = meter_.framesPerSecond(Clock::now());
    status.latencyMedianMs = meter_.latencyMs(0.5);
    status.latency99Ms = meter_.latencyMs(0.99);
    return status;
}

bool Board::viewWaiting() const {
    const std::lock_guard lock(mutex_);
    return view_.has_value();
}

std::optional<View> Board::takeView() {
    const std::lock_guard lock(mutex_);
    return std::exchange(view_, std::nullopt);
}

std::vector<TimelineMark> Board::takeMarks() {
    const std::lock_guard lock(mutex_);
    return std::exchange(marks_, {});
}

bool Board::waitUntilFinished(Time timeout) const {
    std::unique_lock lock(mutex_);
    return edited_.wait_for(lock, timeout, [&] { return status_.finished; });
}

}  // namespace blobscope
