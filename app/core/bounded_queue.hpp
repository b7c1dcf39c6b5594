#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

namespace blobscope {

// A queue between threads that makes a fast producer wait. Any thread may call anything.
template <typename T>
class BoundedQueue {
public:
    explicit BoundedQueue(std::size_t capacity) : capacity_(capacity) {}

    // Waits for room. False once the queue is closed.
    bool push(T item) {
        std::unique_lock lock(mutex_);
        hasRoom_.wait(lock, [&] { return closed_ || items_.size() < capacity_; });
        if (closed_) return false;
        items_.push_back(std::move(item));
        lock.unlock();
        hasItem_.notify_one();
        return true;
    }

    // Waits for an item. Nothing once the queue is closed and empty.
    std::optional<T> pop() {
        std::unique_lock lock(mutex_);
        hasItem_.wait(lock, [&] { return closed_ || !items_.empty(); });
        if (items_.empty()) return std::nullopt;
        std::optional<T> item = std::move(items_.front());
        items_.pop_front();
        lock.unlock();
        hasRoom_.notify_one();
        return item;
    }

    // What is queued can still be taken.
    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        hasItem_.notify_all();
        hasRoom_.notify_all();
    }

private:
    std::mutex mutex_;
    std::condition_variable hasItem_;
    std::condition_variable hasRoom_;
    std::deque<T> items_;
    std::size_t capacity_;
    bool closed_ = false;
};

}  // namespace blobscope
