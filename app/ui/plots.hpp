#pragma once

#include <deque>

#include "analysis/view.hpp"
#include "ui/rect.hpp"

namespace blobscope::ui {

// Blob count and latency over the last frames shown, and where a frame's time goes.
class Plots {
public:
    void take(const View& view);
    void draw(Rect place) const;
    // Over the last half second or so, which can be read while it changes.
    StageTimes recentTimes() const;

private:
    std::deque<float> blobCounts_;
    std::deque<float> latencies_;
    std::deque<StageTimes> times_;
};

}  // namespace blobscope::ui
