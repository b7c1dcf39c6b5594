#pragma once

#include "ui/rect.hpp"
#include "ui/workspace.hpp"

// The boxes that float over the picture. Each draws nothing while it has nothing to say.
namespace blobscope::ui {

// What the window is waiting for, or why there is no picture.
void drawStateCard(Workspace& work, Rect area);
// How the current tool is used.
void drawToolCard(Workspace& work, Rect area);
// The selected track's numbers, in the left or the right corner.
void drawBlobCard(Workspace& work, Rect area, bool left);

}  // namespace blobscope::ui
