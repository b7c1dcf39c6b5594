#include "render/picture_pass.hpp"

#include <array>

#include "core/luma_weights.hpp"

namespace blobscope {
namespace {

// From here on, pixels show as squares, for a close look.
constexpr double squarePixelZoom = 8;
// Below this, one filtered sample would miss pixels.
constexpr double shrunkZoom = 0.5;

// The RGB of one unit of Cb, then of Cr.
std::array<float, 6> chromaToRgb(ColorMatrix matrix) {
    const auto red = static_cast<float>(lumaWeightsOf(matrix).red);
    const auto blue = static_cast<float>(lumaWeightsOf(matrix).blue);
    const float green = 1 - red - blue;
    return {0, -2 * (1 - blue) * blue / green, 2 * (1 - blue), 2 * (1 - red), -2 * (1 - red) * red / green,
            0};
}

void bindPlane(const GlProgram& program, const std::string& name, int unit, const GlTexture& texture,
               Size pixels, double texelsPerPixel = 1) {
    texture.bind(unit);
    program.set(name.c_str(), unit);
    glUniform4f(program.uniform((name + "Span").c_str()), pixels.width * texelsPerPixel,
                pixels.height * texelsPerPixel, 1.0 / texture.size().width, 1.0 / texture.size().height);
}

}  // namespace

void PictureTextures::reserve(const FrameLayout& wanted) {
    luma.reserve({wanted.pitch(), wanted.size.height}, wanted.deep ? texelR16 : texelR8);
    if (wanted.color) chroma.reserve({wanted.pitch() / 2, wanted.chromaSize().height}, texelRg8);
    layout = wanted;
}

void PictureTextures::upload(const Frame& frame) {
    layout = {};
    if (!frame) return;
    reserve(frame.layout);
    luma.upload(frame.lumaRow(0));
    if (layout.color) chroma.upload(frame.chromaRow(0));
}

void PicturePass::draw(const Canvas& canvas, const PictureLayers& layers, const OverlaySettings& overlay) {
    const FrameLayout& layout = layers.picture.layout;
    const double zoom = canvas.placement.zoom;
    const bool luma = layout.size.area() > 0 && overlay.picture != PictureStyle::none;
    const bool chroma = layout.color && overlay.picture == PictureStyle::color;

    std::string defines;
    if (luma) defines += "#define LUMA\n";
    if (chroma) defines += "#define CHROMA\n";
    if (layers.points) defines += "#define POINTS\n";
    if (zoom < shrunkZoom) defines += "#define SHRUNK\n";
    if (zoom >= squarePixelZoom) defines += "#define MAGNIFIED\n";
    const GlProgram& program = programs_.try_emplace(defines, "picture", defines).first->second;
    program.use();

    if (luma) bindPlane(program, "luma", 0, layers.picture.luma, layout.size);
    if (chroma) bindPlane(program, "chroma", 1, layers.picture.chroma, layout.size, 0.5);
    if (layers.points) bindPlane(program, "points", 2, *layers.points, layers.points->size());

    const Vec2 extent = canvas.placement.extentOf(layers.size);
    const double lumaSpread = std::max(layers.lumaRange.white - layers.lumaRange.black, 1e-3);
    program.set("targetSize", canvas.framebuffer);
    program.set("corner", canvas.placement.corner);
    program.set("extent", extent);
    program.set("pixelStep", Vec2{1 / extent.x, 1 / extent.y});
    program.set("lumaRamp", Vec2{255, -layers.lumaRange.black} * (1 / lumaSpread));
    program.set("brightness", overlay.brightness / 100);
    program.set("pointOpacity", overlay.pointOpacity / 100);
    glUniformMatrix2x3fv(program.uniform("chromaToRgb"), 1, GL_FALSE, chromaToRgb(layout.matrix).data());

    setBlending(Blending::replace);
    glBindVertexArray(noInputs_);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace blobscope
