#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/units.hpp"

namespace blobscope {

// An empty optional means `auto`.
struct SourceSettings {
    std::optional<Size> cameraSize;
    std::optional<double> cameraRate;
    std::string cameraFormat;                   // a FourCC; empty picks one
    std::map<std::string, int> cameraControls;  // applied at every open
    double imageRate = 30;                      // frames a second for images, which have no times

    bool operator==(const SourceSettings&) const = default;
};

}  // namespace blobscope
