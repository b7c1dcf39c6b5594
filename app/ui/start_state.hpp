#pragma once

#include "ui/saved_state.hpp"
#include "ui/window.hpp"

namespace blobscope::ui {

// Whether the command line says more than which source to open. Such a run must repeat, so the stored state
// plays no part in it.
bool isScripted(const WindowRequest& request);

// What the window starts with. Throws a UsageError for a wrong preset or flag.
SavedState startState(const WindowRequest& request, SavedState stored);

// What to store of the window's present state. A scripted run adds only to the recent sources, so the
// saved set-up outlasts it.
SavedState stateToStore(const WindowRequest& request, SavedState stored, SavedState present);

// The one asked for, else the last, else the first camera, else the demo.
std::string startSource(const WindowRequest& request, const SavedState& state);

}  // namespace blobscope::ui
