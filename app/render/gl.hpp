#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <vector>

#include "core/units.hpp"

// All of app/render needs a current OpenGL 3.3 core context, also in its destructors.
namespace blobscope {

// Call once a context is current, with glfwGetProcAddress or the like. Throws an Error if GL is too old.
void loadGl(GLADloadfunc findFunction);

// The framebuffer being read, as writePng() takes it: opaque RGBA, top row first. Call before the swap.
std::vector<std::uint8_t> readPixels(Size framebuffer);

}  // namespace blobscope
