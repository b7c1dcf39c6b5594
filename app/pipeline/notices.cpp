#include "pipeline/notices.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <utility>

namespace blobscope {

void Notices::post(Notice::Level level, const std::string& text) {
    constexpr std::size_t mostWaiting = 32;
    const std::lock_guard lock(mutex_);
    if (waiting_.size() == mostWaiting) waiting_.erase(waiting_.begin());
    waiting_.push_back({level, text});

    const Clock::time_point now = Clock::now();
    while (!logged_.empty() && now - logged_.front().at > std::chrono::minutes(1)) logged_.pop_front();
    if (std::ranges::find(logged_, text, &Logged::text) != logged_.end()) return;
    logged_.push_back({text, now});
    constexpr std::array logLevels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    spdlog::log(logLevels.at(static_cast<std::size_t>(level)), "{}", text);
}

std::vector<Notice> Notices::take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(waiting_, {});
}

}  // namespace blobscope
