#pragma once

#include <map>
#include <string>

#include "detect/detection.hpp"
#include "render/gl_objects.hpp"
#include "render/placement.hpp"
#include "settings/overlay_settings.hpp"

namespace blobscope {

// A frame's planes, with their row padding, so that either path fills each in one copy.
struct PictureTextures {
    FrameLayout layout;  // of size zero while there is no picture
    GlTexture luma;
    GlTexture chroma;

    void reserve(const FrameLayout& wanted);
    // The copying path. An empty frame leaves no picture.
    void upload(const Frame& frame);
};

struct PictureLayers {
    Size size;  // as placed; the textures are stretched to it
    const PictureTextures& picture;
    LumaRange lumaRange;
    const GlTexture* points = nullptr;
};

// Draws the video, converted to RGB, with the point layer over it.
class PicturePass {
public:
    void draw(const Canvas& canvas, const PictureLayers& layers, const OverlaySettings& overlay);

private:
    std::map<std::string, GlProgram> programs_;  // by their defines
    GlVertexArray noInputs_;
};

}  // namespace blobscope
