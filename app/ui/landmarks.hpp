#pragma once

#include <string_view>

#include "ui/rect.hpp"

// Where each named control is and what it shows, for programs that drive the window. While the variable
// BLOBSCOPE_LANDMARKS names a file, each frame's landmarks are written there as JSON.
namespace blobscope::ui {

void landmark(std::string_view name, Rect place, std::string_view text = {});

// Names the last item.
inline void landmark(std::string_view name, std::string_view text = {}) {
    landmark(name, lastItemRect(), text);
}

// `settled` says that all input so far has had its effect.
void publishLandmarks(bool settled);

}  // namespace blobscope::ui
