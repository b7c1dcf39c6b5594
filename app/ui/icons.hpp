#pragma once

#include <imgui.h>

namespace blobscope::ui {

enum class Icon {
    play,
    pause,
    stepBack,
    stepForward,
    loop,
    record,
    stop,
    undo,
    redo,
    reset,
    save,
    folder,
    file,
    up,
    close,
    folded,
    unfolded,
    sidebar,
    pointer,
    pipette,
    include,
    exclude,
    zone,
    corners,
    ruler,
    fit
};

// Into the current window, 16 units wide.
void drawIcon(Icon icon, ImVec2 center, ImU32 ink);

}  // namespace blobscope::ui
