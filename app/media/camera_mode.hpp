#pragma once

#include <string>
#include <vector>

#include "media/camera.hpp"
#include "settings/source_settings.hpp"

namespace blobscope {

struct ModeChoice {
    std::string format;
    Size size;
    double rate = 0;  // 0 where the camera states none
};

// Among the modes that the settings allow: the largest that holds the wanted rate, by default 30 fps, or
// else the fastest. Of equal ones the first wins. Throws a UsageError if the settings allow none.
ModeChoice chooseMode(const std::vector<CameraMode>& modes, const SourceSettings& settings,
                      const std::string& cameraName);

}  // namespace blobscope
