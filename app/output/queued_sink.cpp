#include "output/queued_sink.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "core/error.hpp"
#include "output/paths.hpp"

namespace blobscope {
namespace {

using namespace std::chrono_literals;

// An unhurried run waits for a writer that is this far behind, or whose queue is this full. That bounds
// memory, and what a crash loses.
constexpr Time longestLag = 200ms;
constexpr std::size_t unhurriedShareOfQueue = 4;
constexpr Time longestUnflushed = 100ms;

std::size_t bytesHeldBy(const FrameResult& result) {
    std::size_t bytes = result.tracks.capacity() * sizeof(Track) + result.points.capacity() * sizeof(Run) +
                        result.blobIds.capacity() * sizeof(TrackId) + result.blobs.capacity() * sizeof(Blob) +
                        result.runs.capacity() * sizeof(Run) + result.shadings.capacity() * sizeof(Shading);
    for (const Outline& outline : result.outlines) {
        bytes += sizeof(Outline) + (outline.outer.size() + outline.hull.size()) * sizeof(Vec2);
        for (const Polygon& hole : outline.holes) bytes += sizeof(Polygon) + hole.size() * sizeof(Vec2);
    }
    return bytes;
}

class QueuedSink final : public Sink {
public:
    QueuedSink(std::function<std::unique_ptr<FrameWriter>()> open, QueuePlan plan,
               std::shared_ptr<StartGate> gate)
        : open_(std::move(open)), plan_(std::move(plan)), gate_(std::move(gate)) {
        if (gate_) gate_->expect();
        thread_ = std::thread([this] { run(); });
    }

    ~QueuedSink() override { stop(); }

    Needs needs(const Settings& settings) const override { return plan_.needs(settings); }

    void push(const Frame& picture, const ResultPtr& result, Pace pace) override {
        Entry entry{.picture = plan_.pictures ? picture : Frame(), .result = result};
        entry.bytes =
            std::max(bytesHeldBy(*result) + entry.picture.layout.bytes(), plan_.mostBytes / plan_.mostFrames);
        std::unique_lock lock(mutex_);
        if (pace != Pace::live)
            hasRoom_.wait(lock, [&] { return ended_ || !(pace == Pace::realtime ? isFull() : isBehind()); });
        if (!failure_.empty()) throw Error("{}", failure_);
        if (ended_) return;
        if (isFull()) return leaveOut(result->frame);
        const bool wasIdle = queue_.empty();
        entry.queuedAt = Clock::now();
        queuedBytes_ += entry.bytes;
        queue_.push_back(std::move(entry));
        if (wasIdle || isUrgent()) hasWork_.notify_one();
    }

    void check() override {
        if (plan_.stream) checkReader(*plan_.stream);
        const std::lock_guard lock(mutex_);
        if (!failure_.empty()) throw Error("{}", failure_);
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
        Frame picture;
        ResultPtr result;
        std::size_t bytes = 0;
        Clock::time_point queuedAt;
        std::int64_t firstLeftOut = 0;
        std::int64_t lastLeftOut = 0;
    };

    bool isFull() const { return queuedBytes_ >= plan_.mostBytes; }

    bool isBehind() const {
        return queuedBytes_ >= plan_.mostBytes / unhurriedShareOfQueue ||
               (!queue_.empty() && Clock::now() - queue_.front().queuedAt > longestLag);
    }

    bool isUrgent() const { return closing_ || queuedBytes_ >= plan_.mostBytes / unhurriedShareOfQueue / 2; }

    void leaveOut(std::int64_t frame) {
        if (queue_.empty() || queue_.back().result) {
            queue_.push_back({.queuedAt = Clock::now(), .firstLeftOut = frame});
        }
        queue_.back().lastLeftOut = frame;
        ++status_.leftOut;
        status_.problem = "writing is too slow, so frames were left out";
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
        std::string failure;
        try {
            writeFile();
        } catch (const std::exception& error) {
            failure = error.what();
        }
        {
            const std::lock_guard lock(mutex_);
            failure_ = failure;
            ended_ = true;
            queue_.clear();
        }
        hasRoom_.notify_one();
        if (gate_) gate_->shut();
        writer_.reset();
    }

    void writeFile() {
        if (gate_ && plan_.stream && waitsForReader(*plan_.stream)) vouchForReader(*plan_.stream);
        writer_ = std::exchange(open_, nullptr)();
        // A stream has nothing to replace, so it is finished whatever the others do.
        if (gate_ && !passGate() && !plan_.stream) return;
        writer_->commit();
        publishProgress();
        while (waitForBatch(plan_.delay)) writeBatch();
        writer_->finish();
        publishProgress();
    }

    bool passGate() {
        if (!waitForBatch(Time())) return false;
        writeBatch(1);
        gate_->arrive();
        return std::exchange(gate_, nullptr)->opens();
    }

    // A reader must not hold the files up, and even opening its pipe may wait for it. So it is proof enough
    // that it has not left.
    void vouchForReader(const std::string& path) {
        if (!waitForBatch(Time())) return;
        checkReader(path);
        gate_->arrive();
        gate_.reset();
    }

    bool waitForBatch(Time delay) {
        std::unique_lock lock(mutex_);
        hasWork_.wait(lock, [&] { return closing_ || !queue_.empty(); });
        if (queue_.empty()) return false;
        hasWork_.wait_until(lock, queue_.front().queuedAt + delay, [&] { return isUrgent(); });
        return true;
    }

    void writeBatch(std::size_t mostEntries = SIZE_MAX) {
        const Clock::time_point flushAt = Clock::now() + longestUnflushed;
        std::unique_lock lock(mutex_);
        for (std::size_t left = std::min(queue_.size(), mostEntries); left > 0; --left) {
            const Entry entry = std::move(queue_.front());
            queue_.pop_front();
            lock.unlock();
            if (entry.result) {
                writer_->write(entry.picture, entry.result);
            } else {
                writer_->leaveOut(entry.firstLeftOut, entry.lastLeftOut);
            }
            lock.lock();
            countWritten(entry);
            if (Clock::now() >= flushAt) break;
        }
        lock.unlock();
        writer_->flush();
        publishProgress();
    }

    void countWritten(const Entry& entry) {
        const bool wasFull = isFull();
        queuedBytes_ -= entry.bytes;
        if (!isBehind() || (wasFull && !isFull())) hasRoom_.notify_one();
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

    std::function<std::unique_ptr<FrameWriter>()> open_;
    const QueuePlan plan_;
    std::shared_ptr<StartGate> gate_;      // until it is passed
    std::unique_ptr<FrameWriter> writer_;  // the thread's own

    mutable std::mutex mutex_;
    std::condition_variable hasWork_;
    std::condition_variable hasRoom_;
    std::deque<Entry> queue_;
    std::size_t queuedBytes_ = 0;  // with the frame that is being written
    bool closing_ = false;
    bool ended_ = false;
    std::string failure_;
    SinkStatus status_;
    Time firstTime_{};

    std::thread thread_;
};

}  // namespace

std::unique_ptr<Sink> makeQueuedSink(std::function<std::unique_ptr<FrameWriter>()> open, QueuePlan plan,
                                     std::shared_ptr<StartGate> gate) {
    return std::make_unique<QueuedSink>(std::move(open), std::move(plan), std::move(gate));
}

SinkOpener queuedSinkOpener(std::shared_ptr<OutputClaim> claim,
                            std::unique_ptr<FrameWriter> (*open)(const OutputTarget&), QueuePlan plan) {
    return [claim = std::move(claim), open, plan = std::move(plan)](
               const RunInfo& run, const std::shared_ptr<StartGate>& gate) mutable {
        if (claim->isStream()) plan.stream = claim->name();
        const auto openWriter = [open](const OutputTarget& target) {
            // Only now is it known which video a replay reads.
            InputFiles({target.run.source}).protectFrom(target.claim->name());
            return open(target);
        };
        return makeQueuedSink(std::bind_front(openWriter, OutputTarget{std::move(claim), run}), plan, gate);
    };
}

}  // namespace blobscope
