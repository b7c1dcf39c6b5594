#pragma once

#include <filesystem>
#include <future>

#include "ui/saved_state.hpp"

namespace blobscope::ui {

// Keeps the state file current while the window runs, so that a power cut loses only the last moments.
class StateKeeper {
public:
    StateKeeper(std::filesystem::path path, bool writes);

    const SavedState& stored() const { return stored_; }
    bool isDue() const;
    // Writes it if it has changed, on another thread. A failure is logged once.
    void keep(SavedState state);

private:
    std::filesystem::path path_;
    bool writes_;
    SavedState stored_;
    Clock::time_point checkedAt_ = Clock::now();
    bool warned_ = false;
    std::future<void> writing_;
};

}  // namespace blobscope::ui
