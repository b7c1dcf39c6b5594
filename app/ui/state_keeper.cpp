#include "ui/state_keeper.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace blobscope::ui {

StateKeeper::StateKeeper(std::filesystem::path path, bool writes)
    : path_(std::move(path)), writes_(writes), stored_(loadState(path_)) {}

bool StateKeeper::isDue() const {
    return Clock::now() - checkedAt_ > std::chrono::seconds(2);
}

void StateKeeper::keep(SavedState state) {
    checkedAt_ = Clock::now();
    if (!writes_ || state == stored_) return;
    if (writing_.valid()) writing_.wait();
    stored_ = std::move(state);
    writing_ = std::async(std::launch::async, [this] {
        try {
            saveState(stored_, path_);
        } catch (const std::exception& error) {
            if (!std::exchange(warned_, true))
                spdlog::warn("the window's state is not kept: {}", error.what());
        }
    });
}

}  // namespace blobscope::ui
