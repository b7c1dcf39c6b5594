#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/units.hpp"

namespace blobscope {

// For images that state no rate.
constexpr double usualImageRate = 30;

// An empty optional means `auto`.
struct SourceSettings {
    std::optional<Size> cameraSize;
    std::optional<double> cameraRate;
    std::string cameraFormat;                   // a FourCC; empty picks one
    std::map<std::string, int> cameraControls;  // applied at every open
    std::optional<double> imageRate;            // frames a second for images
    std::optional<int> channel;                 // of a stack, from 1

    bool operator==(const SourceSettings&) const = default;
};

}  // namespace blobscope
