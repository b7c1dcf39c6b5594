#pragma once

#include <memory>

#include "core/frame_result.hpp"

namespace blobscope {

// Identities for a source that can wait: each frame is held back and decided with those that follow it.
// It holds a bounded number of frames and of bytes, and uses no id twice. One thread at a time.
class LookAhead {
public:
    LookAhead();
    ~LookAhead();

    // Takes a frame with its time, size, settings and detections. Tracking must be on.
    void push(std::shared_ptr<FrameResult> frame);
    // Nothing follows on from the frames held, so all become ready and every track ends.
    void finish();
    // The oldest frame, with `tracks` and `blobIds` filled in, or null if it is not ready.
    std::shared_ptr<FrameResult> pop();

private:
    class Window;
    std::unique_ptr<Window> window_;
};

}  // namespace blobscope
