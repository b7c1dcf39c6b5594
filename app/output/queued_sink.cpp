#include "output/queued_sink.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/error.hpp"
#include "output/paths.hpp"

namespace blobscope {
namespace {

using namespace std::chrono_literals;

// The queue holds this many bytes of results: a file run waits at the first mark, a live run leaves
// frames out at the second.
constexpr std::size_t fileRunBytes = 16 << 20;
constexpr std::size_t liveRunBytes = 64 << 20;
// So that small frames do not queue by the million.
constexpr std::size_t leastFrameBytes = 64 << 10;
// A file run also waits for a writer that is this far behind, which bounds what a crash loses.
constexpr Time longestLag = 200ms;
constexpr Time longestUnflushed = 100ms;

std::size_t bytesHeldBy(const FrameResult& result) {
    std::size_t bytes = result.tracks.capacity() * sizeof(Track) + result.points.capacity() * sizeof(Run) +
                        result.blobIds.capacity() * sizeof(TrackId);
    for (const Outline& outline : result.outlines) {
        bytes += sizeof(Outline) + (outline.outer.size() + outline.hull.size()) * sizeof(Vec2);
        for (const Polygon& hole : outline.holes) bytes += sizeof(Polygon) + hole.size() * sizeof(Vec2);
    }
    return std::max(bytes, leastFrameBytes);
}

class QueuedSink final : public Sink {
public:
    QueuedSink(std::unique_ptr<FrameWriter> writer, Needs needs, Time delay)
        : writer_(std::move(writer)), needs_(needs), delay_(delay) {
        status_.name = writer_->progress().name;
        thread_ = std::thread([this] { run(); });
    }

    ~QueuedSink() override { stop(); }

    Needs needs(const Settings& /*settings*/) const override { return needs_; }

    void push(const Frame& /*picture*/, const ResultPtr& result, bool live) override {
        const std::size_t bytes = bytesHeldBy(*result);
        std::unique_lock lock(mutex_);
        if (!live) hasRoom_.wait(lock, [&] { return !failure_.empty() || !isBehind(); });
        if (!failure_.empty()) throw Error("{}", failure_);
        if (queuedBytes_ >= liveRunBytes) return leaveOut(result->frame);
        const bool wasIdle = queue_.empty();
        queue_.push_back({.result = result, .bytes = bytes, .queuedAt = Clock::now()});
        queuedBytes_ += bytes;
        if (wasIdle || isUrgent()) hasWork_.notify_one();
    }

    void close() override {
        stop();
        if (!failure_.empty()) throw Error("{}", failure_);
    }

    SinkStatus status() const override {
        const std::lock_guard lock(mutex_);
        return status_;
    }

private:
    // A frame, or without a result the frames that were left out.
    struct Entry {
        ResultPtr result;
        std::size_t bytes = 0;
        Clock::time_point queuedAt;
        std::int64_t firstLeftOut = 0;
        std::int64_t lastLeftOut = 0;
    };

    bool isBehind() const {
        return queuedBytes_ >= fileRunBytes ||
               (!queue_.empty() && Clock::now() - queue_.front().queuedAt > longestLag);
    }

    bool isUrgent() const { return closing_ || queuedBytes_ >= fileRunBytes / 2; }

    void leaveOut(std::int64_t frame) {
        if (queue_.empty() || queue_.back().result) {
            queue_.push_back({.queuedAt = Clock::now(), .firstLeftOut = frame});
        }
        queue_.back().lastLeftOut = frame;
        ++status_.leftOut;
        status_.problem = "the disk is too slow, so frames were left out";
    }

    void stop() {
        {
            const std::lock_guard lock(mutex_);
            closing_ = true;
        }
        hasWork_.notify_one();
        if (thread_.joinable()) thread_.join();
    }

    void run() {
        turnWriteSignalsIntoErrors();
        try {
            while (waitForBatch()) writeBatch();
            writer_->finish();
            publishProgress();
        } catch (const std::exception& error) {
            const std::lock_guard lock(mutex_);
            failure_ = error.what();
            queue_.clear();
            hasRoom_.notify_one();
        }
        writer_.reset();
    }

    bool waitForBatch() {
        std::unique_lock lock(mutex_);
        hasWork_.wait(lock, [&] { return closing_ || !queue_.empty(); });
        if (queue_.empty()) return false;
        hasWork_.wait_until(lock, queue_.front().queuedAt + delay_, [&] { return isUrgent(); });
        return true;
    }

    void writeBatch() {
        const Clock::time_point flushAt = Clock::now() + longestUnflushed;
        std::unique_lock lock(mutex_);
        for (std::size_t left = queue_.size(); left > 0 && Clock::now() < flushAt; --left) {
            const Entry entry = std::move(queue_.front());
            queue_.pop_front();
            lock.unlock();
            if (entry.result) {
                writer_->write(*entry.result);
            } else {
                writer_->leaveOut(entry.firstLeftOut, entry.lastLeftOut);
            }
            lock.lock();
            countWritten(entry);
        }
        lock.unlock();
        writer_->flush();
        publishProgress();
    }

    void countWritten(const Entry& entry) {
        queuedBytes_ -= entry.bytes;
        if (!isBehind()) hasRoom_.notify_one();
        if (!entry.result) return;
        if (status_.frames++ == 0) firstTime_ = entry.result->time;
        status_.duration = entry.result->time - firstTime_;
    }

    void publishProgress() {
        FileProgress progress = writer_->progress();
        const std::lock_guard lock(mutex_);
        status_.name = std::move(progress.name);
        status_.bytes = progress.bytes;
    }

    std::unique_ptr<FrameWriter> writer_;  // the thread's own
    const Needs needs_;
    const Time delay_;

    mutable std::mutex mutex_;
    std::condition_variable hasWork_;
    std::condition_variable hasRoom_;
    std::deque<Entry> queue_;
    std::size_t queuedBytes_ = 0;  // with the frame that is being written
    bool closing_ = false;
    std::string failure_;
    SinkStatus status_;
    Time firstTime_{};

    std::thread thread_;
};

}  // namespace

std::unique_ptr<Sink> makeQueuedSink(std::unique_ptr<FrameWriter> writer, Needs needs, Time delay) {
    return std::make_unique<QueuedSink>(std::move(writer), needs, delay);
}

}  // namespace blobscope
