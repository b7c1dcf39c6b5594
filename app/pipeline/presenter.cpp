#include "pipeline/presenter.hpp"

#include <algorithm>
#include <utility>

namespace blobscope {

bool Presenter::wantsView() const {
    const auto pause = std::chrono::milliseconds(board_.viewWaiting() ? 25 : 12);
    return Clock::now() - presentedAt_ > pause;
}

void Presenter::follow(const ResultPtr& result, std::int64_t sourceFrame, bool afterBreak, bool markEvents) {
    const bool restarts = afterBreak || !followed_ || followed_->size != result->size;
    if (markEvents && !restarts) markChanges(*followed_, *result, sourceFrame);
    restarted_ |= restarts;
    followed_ = result;
    lags_ = true;
}

void Presenter::present(View view) {
    view.restarted = std::exchange(restarted_, false);
    presentedAt_ = Clock::now();
    lags_ = false;
    board_.show(std::move(view));
}

void Presenter::markChanges(const FrameResult& before, const FrameResult& now, std::int64_t sourceFrame) {
    const auto merged = [](const FrameResult& result) {
        return std::ranges::count(result.tracks, TrackState::merged, &Track::state);
    };
    if (merged(now) > merged(before)) board_.mark({sourceFrame, TimelineMark::Event::merged});
    if (!std::ranges::includes(now.tracks, before.tracks, {}, &Track::id, &Track::id)) {
        board_.mark({sourceFrame, TimelineMark::Event::lost});
    }
}

}  // namespace blobscope
