#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace blobscope {
namespace {

constexpr std::string_view eraseLine = "\r\033[K";

bool onTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::string progressBar(std::int64_t done, std::int64_t total, double framesPerSecond) {
    constexpr int width = 24;
    // The total may be an estimate.
    const double share = std::min(static_cast<double>(done) / static_cast<double>(total), 1.0);
    std::string text = fmt::format("[{:<{}}] {:3.0f}%", std::string(static_cast<int>(share * width), '#'),
                                   width, 100 * share);
    if (framesPerSecond > 0 && done < total) {
        const auto left = static_cast<std::int64_t>(static_cast<double>(total - done) / framesPerSecond) + 1;
        text += fmt::format("  {}:{:02} left", left / 60, left % 60);
    }
    return text + "  ";
}

}  // namespace

void logToStandardError() {
    spdlog::set_default_logger(spdlog::stderr_logger_mt("blobscope"));
    spdlog::set_pattern(fmt::format("{}blobscope: %v", onTerminal() ? eraseLine : ""));
}

void ProgressLine::show(const SessionStatus& status) {
    if (!onTerminal() || status.state == SourceState::waiting) return;
    if (status.state != SourceState::running) {
        if (std::exchange(detail_, status.detail) != status.detail)
            fmt::print(stderr, "{}{:.70}", eraseLine, detail_);
        return;
    }
    std::int64_t total = status.loop ? 0 : status.source.frameCount.value_or(0);
    if (frameLimit_ && (total == 0 || *frameLimit_ < total)) total = *frameLimit_;
    fmt::print(stderr, "{}{}{} frames  {:.0f} fps{}", eraseLine,
               total > 0 ? progressBar(status.frames, total, status.framesPerSecond) : "", status.frames,
               status.framesPerSecond, status.dropped > 0 ? fmt::format("  {} dropped", status.dropped) : "");
}

void ProgressLine::finish(const SessionStatus& status) const {
    if (onTerminal()) fmt::print(stderr, "{}", eraseLine);
    if (status.frames == 0 || !(onTerminal() || status.dropped > 0)) return;
    spdlog::info("{}: {} frames in {:.1f} s, {} dropped", status.source.name, status.frames,
                 toSeconds(Clock::now() - start_), status.dropped);
}

}  // namespace blobscope
