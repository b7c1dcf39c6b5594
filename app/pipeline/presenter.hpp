#pragma once

#include "pipeline/board.hpp"

namespace blobscope {

// Hands a source's views to the window, and marks what happens to its tracks. Analysis thread only.
class Presenter {
public:
    explicit Presenter(Board& board) : board_(board) {}

    // What to compute for the next frame. A window that lags gets no fresh histogram or thumbnails, so
    // that their cost follows its rate rather than the source's.
    ViewNeeds trim(ViewNeeds wanted);

    void present(View view, bool markEvents);

    // The last view again, with other settings: for a replay, which has nothing to analyse.
    void restyle(const std::shared_ptr<const Settings>& settings);

private:
    void markChanges(const FrameResult& before, const FrameResult& now);

    Board& board_;
    View last_;
    bool trimmed_ = false;
};

}  // namespace blobscope
