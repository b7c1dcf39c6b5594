#pragma once

#include <memory>

#include "core/frame_result.hpp"
#include "settings/settings.hpp"

namespace blobscope {

// Add these to ViewNeeds::result while the view is open.
Needs outputViewNeeds(const OverlaySettings& overlay);

// The calibrated picture for a projector: the blobs and nothing else. GL contexts do not share all of its
// objects, so make, draw and destroy it with its own window's context current.
class OutputView {
public:
    OutputView();
    ~OutputView();

    // Fills the current framebuffer; only with the background if `result` is null.
    void draw(const ResultPtr& result, const Settings& settings, Size framebuffer);

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace blobscope
