#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace blobscope {

// Hands out objects that come back, buffers and all, when their last holder lets go.
// Any thread may call it, and the objects may outlive it.
template <typename T>
class Recycler {
public:
    // An idle object for which `fits` holds, or else a new one from `make`, a std::unique_ptr<T>.
    // Idle ones that do not fit are freed.
    template <typename Fits, typename Make>
    std::shared_ptr<T> take(const Fits& fits, const Make& make) {
        std::unique_ptr<T> item = shelf_->pop();
        while (item && !fits(*item)) item = shelf_->pop();
        if (!item) item = make();
        return {item.release(), [shelf = shelf_](T* used) { shelf->push(std::unique_ptr<T>(used)); }};
    }

    std::shared_ptr<T> take() {
        return take([](const T&) { return true; }, [] { return std::make_unique<T>(); });
    }

private:
    struct Shelf {
        std::mutex mutex;
        std::vector<std::unique_ptr<T>> idle;

        void push(std::unique_ptr<T> item) {
            const std::lock_guard lock(mutex);
            idle.push_back(std::move(item));
        }

        std::unique_ptr<T> pop() {
            const std::lock_guard lock(mutex);
            if (idle.empty()) return nullptr;
            std::unique_ptr<T> item = std::move(idle.back());
            idle.pop_back();
            return item;
        }
    };

    std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace blobscope
