#pragma once

#include "core/units.hpp"

namespace blobscope {

// Above 0 for a polygon that runs clockwise in the picture.
double signedArea(const Polygon& polygon);

// By the even-odd rule.
bool isInside(Vec2 point, const Polygon& polygon);

double distanceToBorder(Vec2 point, const Polygon& polygon);

}  // namespace blobscope
