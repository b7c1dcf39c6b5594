#pragma once

#include <array>
#include <string>

#include "ui/workspace.hpp"

// What the actions do, where that takes more than a line.
namespace blobscope::ui {

void askForSource(Workspace& work);
void askForPreset(Workspace& work);
void askToSavePreset(Workspace& work);
// Into the preset's own file, if it has one.
void savePresetOrAsk(Workspace& work);
void askForBackground(Workspace& work);
void askToSaveBackground(Workspace& work);
void captureBackground(Workspace& work);
void relearnBackground(Workspace& work);

// A dropped preset is loaded; anything else is opened as a source.
void openDropped(Workspace& work, const std::string& path);

void togglePlayback(Workspace& work);
void toggleRecording(Workspace& work);
void toggleOutputView(Workspace& work);
// To the next of the speeds on offer; `direction` is 1 or -1.
void changeSpeed(Workspace& work, int direction);
void jumpToMark(Workspace& work, int direction);
void zoomInterface(Workspace& work, int direction);

inline constexpr std::array playbackSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

}  // namespace blobscope::ui
