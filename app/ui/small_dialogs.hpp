#pragma once

#include <string>

#include "ui/workspace.hpp"

namespace blobscope::ui {

// Every shortcut, from the table of actions.
void drawHelp(Workspace& work);

// Asks for a stream's address. `typed` keeps the text between frames.
void drawAddressDialog(Workspace& work, std::string& typed);

}  // namespace blobscope::ui
