#pragma once

#include <functional>
#include <future>
#include <memory>
#include <thread>
#include <utility>

#include "core/bounded_queue.hpp"

namespace blobscope {

// Does what may wait for a disk, in order, so that the analysis never does. Any thread may call run().
class DiskThread {
public:
    // `onDone` is called after each job, on the disk thread.
    explicit DiskThread(std::function<void()> onDone)
        : thread_([this, onDone = std::move(onDone)] {
              while (const std::optional<std::function<void()>> job = jobs_.pop()) {
                  (*job)();
                  onDone();
              }
          }) {}

    ~DiskThread() { finish(); }

    // The future has the job's result or failure. Dropping it does not wait.
    template <typename Job>
    auto run(Job job) {
        const auto task = std::make_shared<std::packaged_task<decltype(job())()>>(std::move(job));
        auto result = task->get_future();
        jobs_.push([task] { (*task)(); });
        return result;
    }

    // Waits for the jobs so far, and takes no more.
    void finish() {
        jobs_.close();
        if (thread_.joinable()) thread_.join();
    }

private:
    BoundedQueue<std::function<void()>> jobs_{SIZE_MAX};
    std::thread thread_;
};

}  // namespace blobscope
