#pragma once

#include <array>

#include "core/units.hpp"
#include "settings/calibration_settings.hpp"

namespace blobscope {

// The one transform from the picture to the screen and to real units. Any thread may read it.
class Calibration {
public:
    // `pixelAspect` is a pixel's true width over its height.
    Calibration(const CalibrationSettings& settings, Size picture, double pixelAspect = 1);

    // Whether corners, distortion, mirror or flip move anything.
    bool mapsScreen() const { return mapsScreen_; }
    bool hasScale() const { return hasScale_; }
    double pixelAspect() const { return pixelAspect_; }

    // From pixels to fractions of the screen, 0 to 1 from its top left, and back.
    Vec2 toScreen(Vec2 pixels) const;
    Vec2 fromScreen(Vec2 screen) const;
    Vec2 screenVelocity(Vec2 pixels, Vec2 velocity) const;
    // Width over height of the area that the corners frame.
    double screenAspect() const { return aspect_; }

    // From pixels to the scale's unit, from the screen's top left. Without a scale, the unit is the
    // screen's height.
    Vec2 toWorld(Vec2 pixels) const;
    Vec2 worldVelocity(Vec2 pixels, Vec2 velocity) const;
    // For a place or a velocity on the screen.
    Vec2 screenToWorld(Vec2 screen) const;

private:
    using Homography = std::array<double, 9>;  // row by row

    // The ideal plane is what a lens without distortion would see, from the picture's centre and in
    // halves of its diagonal.
    Vec2 toIdeal(Vec2 pixels) const;
    Vec2 fromIdeal(Vec2 ideal) const;

    Vec2 center_;
    double pixelAspect_;
    double halfDiagonal_;
    double distortion_;
    bool mapsScreen_;
    bool hasScale_ = false;
    Homography idealToScreen_{};
    Homography screenToIdeal_{};
    double aspect_ = 1;
    double screenHeight_ = 1;  // in the scale's unit
};

}  // namespace blobscope
