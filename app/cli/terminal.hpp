#pragma once

#include "pipeline/session_status.hpp"

namespace blobscope {

void logToStandardError();

// One line on standard error that redraws itself, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::optional<std::int64_t> frameLimit) : frameLimit_(frameLimit) {}

    void show(const SessionStatus& status);
    void finish(const SessionStatus& status) const;

private:
    std::optional<std::int64_t> frameLimit_;
    std::string detail_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace blobscope
