#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>

namespace blobscope {

// Makes a run's files replace the old ones all together or not at all: each waits here with its first
// frame written, until every output has shown that it works. Any thread may call anything.
class StartGate {
public:
    // `beforeOpening` is called by the last output to arrive, while the old files are still there.
    explicit StartGate(std::function<void()> beforeOpening = {}) : beforeOpening_(std::move(beforeOpening)) {}

    // For each output, before any gets a frame.
    void expect() {
        const std::lock_guard lock(mutex_);
        ++awaited_;
    }

    // The output works. Throws what `beforeOpening` throws, and the output has then failed.
    void arrive() {
        std::unique_lock lock(mutex_);
        if (--awaited_ > 0 || shut_) return;
        lock.unlock();
        if (beforeOpening_) beforeOpening_();
        lock.lock();
        open_ = true;
        decided_.notify_all();
    }

    // Waits for the other outputs. True if all of them work.
    bool opens() {
        std::unique_lock lock(mutex_);
        decided_.wait(lock, [&] { return open_ || shut_; });
        return open_;
    }

    // For an output that has failed or got no frame.
    void shut() {
        const std::lock_guard lock(mutex_);
        shut_ = true;
        decided_.notify_all();
    }

    bool isShut() const {
        const std::lock_guard lock(mutex_);
        return shut_;
    }

private:
    const std::function<void()> beforeOpening_;
    mutable std::mutex mutex_;
    std::condition_variable decided_;
    int awaited_ = 0;
    bool open_ = false;
    bool shut_ = false;
};

}  // namespace blobscope
