#pragma once

#include "ui/rect.hpp"
#include "ui/source_panel.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// The preset picker, then every option in the order of the work.
void drawSidebar(Workspace& work, SourcePanel& sourcePanel, Rect place);

}  // namespace blobscope::ui
