#include "pipeline/presenter.hpp"

#include <algorithm>
#include <utility>

namespace blobscope {

ViewNeeds Presenter::trim(ViewNeeds wanted) {
    trimmed_ = board_.viewWaiting();
    if (trimmed_) wanted.inspection.histogram = wanted.inspection.thumbnails = false;
    return wanted;
}

void Presenter::present(View view, bool markEvents) {
    if (std::exchange(trimmed_, false)) {
        view.inspection.histogram = last_.inspection.histogram;
        view.inspection.thumbnails = last_.inspection.thumbnails;
    }
    view.restarted |= !last_.result || last_.result->size != view.result->size;
    if (markEvents && !view.restarted) markChanges(*last_.result, *view.result);
    last_ = view;
    last_.scene.reset();
    last_.restarted = false;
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
