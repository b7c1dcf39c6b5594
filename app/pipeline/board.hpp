#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "analysis/view.hpp"
#include "pipeline/run_meter.hpp"
#include "pipeline/session_status.hpp"

namespace blobscope {

// Where an input lies in its video or recording.
struct SourcePlace {
    std::int64_t frame = 0;
    Time time{};
};

// What the analysis thread shows to the others. Any thread may call anything.
class Board {
public:
    explicit Board(std::function<void()> onChange) : onChange_(std::move(onChange)) {}

    void edit(const std::function<void(SessionStatus&)>& change);
    // Forgets the last source, and keeps how the user plays sources.
    void startOver(const std::string& address);
    void countFrame(SourcePlace place, Size size, std::int64_t dropped, Time latency);
    // Replaces a view that nobody took.
    void show(View view);
    void mark(TimelineMark mark);

    SessionStatus status() const;
    bool viewWaiting() const;
    std::optional<View> takeView();
    std::vector<TimelineMark> takeMarks();
    bool waitUntilFinished(Time timeout) const;

private:
    std::function<void()> onChange_;
    mutable std::mutex mutex_;
    mutable std::condition_variable edited_;
    SessionStatus status_;
    RunMeter meter_;
    std::optional<View> view_;
    std::vector<TimelineMark> marks_;
};

}  // namespace blobscope
