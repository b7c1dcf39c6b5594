#pragma once

#include <string_view>

#include "ui/workspace.hpp"

namespace blobscope::ui {

// A fold whose state is part of the layout. Returns whether it is open.
bool rememberedFold(Workspace& work, const std::string& name, std::string_view title, bool major);

// Starts a line of the sidebar with its label, and returns the width that is left for the control.
float beginRow(std::string_view text, std::string_view help, std::string_view aside = {});

// Ends a line with a reset button, if it is `offered`. Returns whether that was clicked.
bool resetButton(std::string_view name, bool offered, std::string_view resetsTo);

// The control that suits an option's kind, with its label, tooltip and reset.
void drawOptionRow(Workspace& work, const Option& option);

}  // namespace blobscope::ui
