#pragma once

#include "ui/rect.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

void drawStatusBar(Workspace& work, Rect place, float latencyMs);

}  // namespace blobscope::ui
