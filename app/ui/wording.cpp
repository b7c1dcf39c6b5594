#include "ui/wording.hpp"

#include <fmt/format.h>

namespace blobscope::ui {

std::string countText(std::int64_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string bytesText(std::uint64_t bytes) {
    const auto amount = static_cast<double>(bytes);
    if (amount < 1e6) return fmt::format("{:.0f} kB", amount / 1e3);
    return amount < 1e9 ? fmt::format("{:.1f} MB", amount / 1e6) : fmt::format("{:.2f} GB", amount / 1e9);
}

std::string clockText(Time time) {
    const std::int64_t seconds = time / std::chrono::seconds(1);
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string preciseClockText(Time time) {
    return fmt::format("{}.{:02}", clockText(time), time / std::chrono::milliseconds(10) % 100);
}

}  // namespace blobscope::ui
