#pragma once

#include "ui/rect.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// The menus, the picture's tools, the source's name and the Record button.
void drawTopBar(Workspace& work, Rect place);

}  // namespace blobscope::ui
