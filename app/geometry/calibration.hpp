#pragma once

#include <optional>

#include "core/units.hpp"
#include "settings/calibration_settings.hpp"

namespace blobscope {

// The one transform from the picture to the screen and to real units.
class Calibration {
public:
    Calibration(const CalibrationSettings& settings, Size picture);

    // Whether corners, distortion, mirror or flip move anything.
    bool mapsScreen() const;
    bool hasScale() const;

    // From pixels to fractions of the screen, 0 to 1 from its top left, and back.
    Vec2 toScreen(Vec2 pixels) const;
    Vec2 fromScreen(Vec2 screen) const;
    Vec2 screenVelocity(Vec2 pixels, Vec2 velocity) const;
    // Width over height of the area that the corners frame.
    double screenAspect() const;

    // From pixels to the scale's unit, from the screen's top left.
    Vec2 toWorld(Vec2 pixels) const;
    Vec2 worldVelocity(Vec2 pixels, Vec2 velocity) const;
};

}  // namespace blobscope
