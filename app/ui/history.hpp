#pragma once

#include <cstddef>
#include <deque>
#include <utility>

namespace blobscope::ui {

// The states that undo and redo step through.
template <typename State>
class History {
public:
    static constexpr std::size_t maxStates = 200;

    explicit History(State first) { states_.push_back(std::move(first)); }

    const State& current() const { return states_[position_]; }

    // A state that differs from the current one replaces whatever could be redone.
    void record(const State& state) {
        if (state == current()) return;
        states_.resize(position_ + 1);
        states_.push_back(state);
        if (states_.size() > maxStates) states_.pop_front();
        position_ = states_.size() - 1;
    }

    // For a change that is no step, and so must outlast undo and redo.
    template <typename Change>
    void changeAll(const Change& change) {
        for (State& state : states_) change(state);
    }

    bool canUndo() const { return position_ > 0; }
    bool canRedo() const { return position_ + 1 < states_.size(); }
    const State& undo() { return states_[canUndo() ? --position_ : position_]; }
    const State& redo() { return states_[canRedo() ? ++position_ : position_]; }

private:
    std::deque<State> states_;
    std::size_t position_ = 0;
};

}  // namespace blobscope::ui
