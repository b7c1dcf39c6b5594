#pragma once

#include "core/frame.hpp"
#include "render/gl_objects.hpp"

namespace blobscope {

// A frame's luma as a grey texture for Dear ImGui, with (0, 0) at its top left.
class Thumbnail {
public:
    // An empty frame leaves the size at zero.
    void update(const Frame& frame);

    GLuint texture() const { return texture_.name(); }
    Size size() const { return texture_.size(); }

private:
    GlTexture texture_;
};

}  // namespace blobscope
