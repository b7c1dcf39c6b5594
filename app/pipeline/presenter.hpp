#pragma once

#include "pipeline/board.hpp"

namespace blobscope {

// Hands a source's views to the window, and marks what happens to its tracks. Analysis thread only.
class Presenter {
public:
    explicit Presenter(Board& board) : board_(board) {}

    // Whether the next frame is worth making a view of. Most frames of a source that outruns the window
    // are not, so the cost of views follows the window's rate.
    bool wantsView() const;

    // For every frame, shown or not.
    void follow(const ResultPtr& result, std::int64_t sourceFrame, bool afterBreak, bool markEvents);
    void present(View view);
    // Whether the last frame followed was not presented.
    bool lags() const { return lags_; }

private:
    void markChanges(const FrameResult& before, const FrameResult& now, std::int64_t sourceFrame);

    Board& board_;
    ResultPtr followed_;
    Clock::time_point presentedAt_;
    bool restarted_ = false;
    bool lags_ = false;
};

}  // namespace blobscope
