#include "track/look_ahead.hpp"

#include <deque>

#include "settings/settings.hpp"
#include "track/tracker.hpp"

namespace blobscope {

class LookAhead::Window {
public:
    Tracker tracker;
    std::deque<std::shared_ptr<FrameResult>> frames;
    std::size_t ready = 0;
};

LookAhead::LookAhead() : window_(std::make_unique<Window>()) {}

LookAhead::~LookAhead() = default;

void LookAhead::push(std::shared_ptr<FrameResult> frame) {
    constexpr std::size_t heldFrames = 256;
    window_->tracker.update({frame->time, frame->size, frame->blobs, frame->runs}, frame->settings->track,
                            frame->tracks, frame->blobIds);
    window_->frames.push_back(std::move(frame));
    if (window_->frames.size() > window_->ready + heldFrames) ++window_->ready;
}

void LookAhead::finish() {
    window_->tracker.reset();
    window_->ready = window_->frames.size();
}

std::shared_ptr<FrameResult> LookAhead::pop() {
    if (window_->ready == 0) return nullptr;
    --window_->ready;
    std::shared_ptr<FrameResult> frame = std::move(window_->frames.front());
    window_->frames.pop_front();
    return frame;
}

}  // namespace blobscope
