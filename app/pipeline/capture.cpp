#include "pipeline/capture.hpp"

#include <utility>

namespace blobscope {
namespace {

constexpr std::size_t readAhead = 3;
constexpr auto retryPause = std::chrono::milliseconds(250);

}  // namespace

Capture::Capture(CaptureRequest request)
    : request_(std::move(request)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Capture::setNeeds(FeedNeeds needs) {
    const std::lock_guard lock(mutex_);
    needs_ = std::move(needs);
    changed_.notify_one();
}

void Capture::setSettings(const SourceSettings& settings) {
    const std::lock_guard lock(mutex_);
    request_.settings = settings;
}

void Capture::setLoop(bool loop) {
    const std::lock_guard lock(mutex_);
    request_.loop = loop;
}

void Capture::seek(std::int64_t index) {
    const std::lock_guard lock(mutex_);
    seekTarget_ = index;
    events_.clear();
    changed_.notify_one();
}

std::optional<CaptureEvent> Capture::take(bool frameWanted) {
    const std::lock_guard lock(mutex_);
    if (events_.empty() || (!frameWanted && std::holds_alternative<Input>(events_.front())))
        return std::nullopt;
    std::optional<CaptureEvent> event = std::move(events_.front());
    events_.pop_front();
    changed_.notify_one();
    return event;
}

void Capture::run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        try {
            open(stop);
        } catch (const SourceLost& lost) {
            if (!opened_ && !request_.awaitsSource) return post(FeedFailed{lost.what()});
            if (std::exchange(lossReason_, lost.what()) != lost.what()) post(FeedLost{lost.what()});
        } catch (const std::exception& error) {
            // A camera that has just come back is often busy or forbidden for a moment.
            if (!opened_ && lossReason_.empty()) return post(FeedFailed{error.what()});
            if (std::exchange(lossReason_, error.what()) != error.what()) post(FeedLost{error.what()});
        }
        afterBreak_ = true;
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, stop, retryPause, [] { return false; });
    }
}

void Capture::open(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const SourceSettings settings = request_.settings;
    lock.unlock();
    const std::unique_ptr<Feed> feed = openFeed(request_.address, settings, stop);
    if (!opened_) {
        feed->skipTo(request_.range.firstFrame, request_.range.from - FrameRange::slack);
        const bool sampled = request_.samples || feed->info().source.singlePicture;
        post(FeedOpened{feed->info(), sampled ? feed->sample() : std::vector<Frame>()});
        opened_ = true;
    }
    readUntilStopped(*feed, stop);
}

void Capture::readUntilStopped(Feed& feed, const std::stop_token& stop) {
    // A stream that ends as soon as it is opened again looks like a download, but is still the live one.
    live_ |= feed.info().source.live;
    bool over = false;
    const auto hasWork = [&] { return needs_ && (seekTarget_ || (!over && events_.size() < readAhead)); };
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, hasWork) && !stop.stop_requested()) {
        const FeedNeeds needs = needs_.value_or(FeedNeeds());
        const std::optional<std::int64_t> target = std::exchange(seekTarget_, std::nullopt);
        const bool loop = request_.loop;
        lock.unlock();
        try {
            if (target) feed.seek(*target);
            afterBreak_ |= target.has_value();
            CaptureEvent event = readNext(feed, needs, loop);
            over = !std::holds_alternative<Input>(event);
            if (over && live_ && !stop.stop_requested())
                throw SourceLost("{} has stopped sending", feed.info().source.name);
            post(std::move(event), live_);
        } catch (const std::exception& error) {
            if (live_) throw;
            over = true;
            post(FeedFailed{error.what()});
        }
        lock.lock();
    }
}

CaptureEvent Capture::readNext(Feed& feed, const FeedNeeds& needs, bool loop) {
    std::optional<Input> input = feed.read(needs);
    if (!input && loop && feed.info().source.seekable) {
        feed.seek(feed.info().firstFrame);
        afterBreak_ = true;
        input = feed.read(needs);
    }
    if (!input) return FeedEnded();
    input->afterBreak = std::exchange(afterBreak_, false);
    lossReason_.clear();
    return std::move(*input);
}

void Capture::post(CaptureEvent event, bool newestWins) {
    {
        const std::lock_guard lock(mutex_);
        if (seekTarget_) return;  // it was read before the seek
        Input* waiting = events_.empty() ? nullptr : std::get_if<Input>(&events_.back());
        Input* fresh = std::get_if<Input>(&event);
        if (newestWins && waiting && fresh) {
            fresh->afterBreak |= waiting->afterBreak;
            events_.pop_back();
        }
        events_.push_back(std::move(event));
    }
    request_.onEvent();
}

}  // namespace blobscope
