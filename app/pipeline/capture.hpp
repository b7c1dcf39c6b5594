#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <variant>

#include "pipeline/feed.hpp"
#include "pipeline/frame_range.hpp"

namespace blobscope {

struct FeedOpened {
    FeedInfo info;
    std::vector<Frame> samples;
};

struct FeedLost {
    std::string reason;
};

struct FeedEnded {};

struct FeedFailed {
    std::string reason;
};

using CaptureEvent = std::variant<Input, FeedOpened, FeedLost, FeedEnded, FeedFailed>;

struct CaptureRequest {
    std::string address;
    SourceSettings settings;
    FrameRange range;
    bool samples = false;  // a single picture is its own sample in any case
    bool loop = false;
    bool awaitsSource = true;       // one that is absent at the start, rather than failing
    bool afterBreak = false;        // the first input follows those of an earlier capture
    std::function<void()> onEvent;  // called on the capture thread
};

// Opens and reads a feed on a thread of its own. A file is read a few frames ahead and loses none. Of a
// live source only the newest frame waits, and it is opened again whenever it is lost.
class Capture {
public:
    explicit Capture(CaptureRequest request);

    // Reading begins with the first call after FeedOpened.
    void setNeeds(FeedNeeds needs);
    // For the next time that a live source is opened.
    void setSettings(const SourceSettings& settings);
    void setLoop(bool loop);
    // Drops what was read ahead. It also works after the end.
    void seek(std::int64_t index);

    // The next event, if there is one and it is not a frame that is unwanted now.
    std::optional<CaptureEvent> take(bool frameWanted);

private:
    void run(const std::stop_token& stop);
    void open(const std::stop_token& stop);
    void readUntilStopped(Feed& feed, const std::stop_token& stop);
    CaptureEvent readNext(Feed& feed, const FeedNeeds& needs, bool loop);
    void post(CaptureEvent event, bool newestWins = false);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    CaptureRequest request_;
    std::optional<FeedNeeds> needs_;
    std::optional<std::int64_t> seekTarget_;
    std::deque<CaptureEvent> events_;

    // The capture thread's own.
    bool opened_ = false;
    bool live_ = false;
    bool afterBreak_ = request_.afterBreak;
    std::string lossReason_;

    std::jthread thread_;
};

}  // namespace blobscope
