#include "render/gl.hpp"

#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "render/gl_platform.hpp"

namespace blobscope {

void loadGl(GLADloadfunc findFunction) {
    rememberContextKind();
    // The functions serve every context, GLX or EGL, and another thread may be calling them already.
    static std::once_flag loaded;
    std::call_once(loaded, [&] {
        if (gladLoadGL(findFunction) < GLAD_MAKE_VERSION(3, 3))
            throw Error("OpenGL 3.3 is not available; update the graphics driver, or install Mesa");
    });
}

std::vector<std::uint8_t> readPixels(Size framebuffer) {
    std::vector<std::uint8_t> rgba(framebuffer.area() * 4);
    glReadPixels(0, 0, framebuffer.width, framebuffer.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    const auto row = [&](int y) { return rgba.data() + Size{framebuffer.width * 4, y}.area(); };
    for (int y = 0; y < framebuffer.height / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(framebuffer.height - 1 - y));
    for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) rgba[alpha] = 255;
    return rgba;
}

}  // namespace blobscope
