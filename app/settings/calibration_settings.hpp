#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

constexpr std::size_t maxZones = 256;
constexpr std::size_t maxZoneNameBytes = 64;

struct Zone {
    std::string name;
    Polygon polygon;  // in fractions of the picture

    bool operator==(const Zone&) const = default;
};

struct CalibrationSettings {
    // Where the screen's corners lie in the picture, as fractions, clockwise from its top left.
    Polygon corners{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    std::optional<double> screenAspect;  // width over height; estimated from the corners if empty
    double distortion = 0;               // radial; 0 is none, and above 0 undoes a barrel
    bool mirror = false;
    bool flip = false;
    Polygon scaleLine;       // two places in the picture, as fractions; empty when no scale is set
    double scaleLength = 1;  // their real distance
    std::string scaleUnit = "m";
    std::vector<Zone> zones;

    bool operator==(const CalibrationSettings&) const = default;
};

// Whether a camera can see a rectangle so: four corners that all turn one way. Either way will do, since
// a screen may be seen from behind.
bool framesScreen(const Polygon& corners);

}  // namespace blobscope
