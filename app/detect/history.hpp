#pragma once

#include <vector>

namespace blobscope {

// Histories take a value this often, and keep about a minute of them.
constexpr double historyPeriod = 0.15;

inline void appendToHistory(std::vector<float>& history, double value) {
    constexpr std::size_t length = 400;
    if (history.size() == length) history.erase(history.begin());
    history.push_back(static_cast<float>(value));
}

}  // namespace blobscope
