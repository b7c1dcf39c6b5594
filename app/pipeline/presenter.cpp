#include "pipeline/presenter.hpp"

#include <algorithm>
#include <utility>

namespace blobscope {

bool Presenter::wantsView() const {
    const auto pause = std::chrono::milliseconds(board_.viewWaiting() ? 25 : 12);
    return Clock::now() - presentedAt_ > pause;
}

void Presenter::follow(const ResultPtr& result, bool afterBreak, bool markEvents) {
    const bool restarts = afterBreak || !followed_ || followed_->size != result->size;
    if (markEvents && !restarts) markChanges(*followed_, *result);
    restarted_ |= restarts;
    followed_ = result;
    lags_ = true;
}

void Presenter::present(View view) {
    last_ = view;
    last_.scene.reset();
    view.restarted = std::exchange(restarted_, false);
    presentedAt_ = Clock::now();
    lags_ = false;
    board_.show(std::move(view));
}

void Presenter::restyle(const std::shared_ptr<const Settings>& settings) {
    if (!last_.result) return;
    const auto result = std::make_shared<FrameResult>(*last_.result);
    result->settings = settings;
    last_.result = result;
    board_.show(last_);
}

void Presenter::markChanges(const FrameResult& before, const FrameResult& now) {
    const auto merged = [](const FrameResult& result) {
        return std::ranges::count(result.tracks, TrackState::merged, &Track::state);
    };
    if (merged(now) > merged(before)) board_.mark({now.sourceFrame, TimelineMark::Event::merged});
    if (!std::ranges::includes(now.tracks, before.tracks, {}, &Track::id, &Track::id)) {
        board_.mark({now.sourceFrame, TimelineMark::Event::lost});
    }
}

}  // namespace blobscope
