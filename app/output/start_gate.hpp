#pragma once

#include <condition_variable>
#include <mutex>

namespace blobscope {

// Makes a run's files replace the old ones all together or not at all: each waits here with its first
// frame written. Any thread may call anything.
class StartGate {
public:
    // For each file, before any gets a frame.
    void expect() {
        const std::lock_guard lock(mutex_);
        ++awaited_;
    }

    // Waits for the other files. True if all of them work.
    bool pass() {
        std::unique_lock lock(mutex_);
        --awaited_;
        decided_.notify_all();
        decided_.wait(lock, [&] { return awaited_ == 0 || shut_; });
        return awaited_ == 0;
    }

    // In place of pass(), for a file that has failed or got no frame.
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
    mutable std::mutex mutex_;
    std::condition_variable decided_;
    int awaited_ = 0;
    bool shut_ = false;
};

}  // namespace blobscope
