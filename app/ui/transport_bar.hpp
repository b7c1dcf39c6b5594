#pragma once

#include <cstdint>
#include <optional>

#include "ui/rect.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// Pause and step; for a file also the timeline with its marks, speed and loop.
class TransportBar {
public:
    void draw(Workspace& work, Rect place);

private:
    void drawTimeline(Workspace& work, Rect place, std::int64_t frameCount);

    std::optional<std::int64_t> scrubbedTo_;
    bool resumes_ = false;
};

}  // namespace blobscope::ui
