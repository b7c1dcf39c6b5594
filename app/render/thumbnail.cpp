#include "render/thumbnail.hpp"

namespace blobscope {

void Thumbnail::update(const Frame& frame) {
    texture_.reserve(frame ? frame.layout.size : Size{}, frame.layout.deep ? texelR16 : texelR8);
    if (!frame) return;
    texture_.upload(frame.lumaRow(0), frame.layout.pitch());
    for (const GLenum channel : {GL_TEXTURE_SWIZZLE_G, GL_TEXTURE_SWIZZLE_B})
        glTexParameteri(GL_TEXTURE_2D, channel, GL_RED);
}

}  // namespace blobscope
