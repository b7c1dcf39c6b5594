#pragma once

#include "core/frame.hpp"

// What shows through the transparent parts of a picture. `alpha` is a grey frame of the same size and depth.
namespace blobscope {

constexpr int neutralBackdrop = 128;

// Its luma, 0 to 255.
int chooseBackdrop(const Frame& picture, const Frame& alpha);

void layOverBackdrop(const Frame& picture, const Frame& alpha, int backdrop);

}  // namespace blobscope
