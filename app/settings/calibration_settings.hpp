#pragma once

#include <string>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

struct Zone {
    std::string name;
    Polygon polygon;  // in fractions of the picture

    bool operator==(const Zone&) const = default;
};

struct CalibrationSettings {
    // Where the screen's corners lie in the picture, as fractions, clockwise from its top left.
    Polygon corners{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    double distortion = 0;  // radial; 0 is none
    bool mirror = false;
    bool flip = false;
    Polygon scaleLine;       // two places in the picture, as fractions; empty when no scale is set
    double scaleLength = 1;  // their real distance
    std::string scaleUnit = "m";
    std::vector<Zone> zones;

    bool operator==(const CalibrationSettings&) const = default;
};

}  // namespace blobscope
