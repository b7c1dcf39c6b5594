#pragma once

#include "core/blob.hpp"

// For pixels that are not square. `pixelAspect` is a pixel's true width over its height.
namespace blobscope {

// The size of the picture in square pixels as high as its own.
Size trueSize(Size picture, double pixelAspect);

// Turns an ellipse and a heading that were measured in pixels into those of the true shape, with lengths in
// pixel heights.
void giveTrueShape(Track& track, double pixelAspect);

}  // namespace blobscope
