#pragma once

#include "core/frame.hpp"
#include "core/frame_result.hpp"

// What lies under the pointer.
namespace blobscope::ui {

// Of the tracks whose box is within `reach` pixels, the one with the nearest centre; 0 if there is none.
TrackId trackAt(const FrameResult& result, Vec2 pixel, double reach);

// `pixel` is whole and inside the picture.
Rgb colorAt(const Frame& picture, Vec2 pixel);

}  // namespace blobscope::ui
