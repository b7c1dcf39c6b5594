#include "render/point_painter.hpp"

#include <algorithm>

namespace blobscope {
namespace {

// Dots on a small picture are drawn finer than its pixels, so that they stay round when it is enlarged.
int dotMagnification(Size picture) {
    return std::clamp(2048 / std::max(picture.width, picture.height), 1, 4);
}

}  // namespace

PointPainter::PointPainter() : squares_("points"), dots_("points", "#define DOTS") {}

void PointPainter::setColors(std::span<const Rgba> ofEachBlob) {
    streamInto(colors_, ofEachBlob, GL_TEXTURE_BUFFER);
}

void PointPainter::paintLayer(const SharedPoints& points, Size picture, double pointSize) {
    const FramebufferKeeper keeper;
    beginLayer(picture, pointSize);
    readVerticesFrom(points.vertices);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, points.drawCommand);
    glDrawArraysIndirect(GL_POINTS, nullptr);
}

void PointPainter::paintLayer(std::span<const Run> points, Size picture, double pointSize) {
    const FramebufferKeeper keeper;
    beginLayer(picture, pointSize);
    if (pointSize <= 1) {
        drawAsLines(points);
        return;
    }
    vertices_.clear();
    for (const Run& run : points)
        for (std::uint32_t x = run.x; x < run.x + run.length; ++x)
            vertices_.push_back({static_cast<std::uint16_t>(x), run.y, run.blob});
    drawVertices(GL_POINTS);
}

void PointPainter::drawRuns(std::span<const Run> runs, Size framebuffer) {
    useProgram(squares_, framebuffer, 1);
    setBlending(Blending::over);
    drawAsLines(runs);
}

void PointPainter::beginLayer(Size picture, double pointSize) {
    const bool dots = pointSize > 1;
    const int magnification = dots ? dotMagnification(picture) : 1;
    const Size size{picture.width * magnification, picture.height * magnification};
    layer_.begin(size);
    clearTo({.alpha = 0});
    useProgram(dots ? dots_ : squares_, size, magnification);
    if (dots) dots_.set("diameter", pointSize * magnification);
    (dots ? glEnable : glDisable)(GL_PROGRAM_POINT_SIZE);
    setBlending(dots ? Blending::lighten : Blending::replace);
}

void PointPainter::useProgram(const GlProgram& program, Size target, int magnification) const {
    program.use();
    program.set("targetSize", target);
    program.set("magnification", static_cast<double>(magnification));
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_BUFFER, colorTexture_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, colors_);
}

void PointPainter::readVerticesFrom(const GlBuffer& buffer) const {
    glBindVertexArray(inputs_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    setAttribute(0, 2, GL_UNSIGNED_SHORT, sizeof(PointVertex), offsetof(PointVertex, x));
    setAttribute(1, 1, GL_UNSIGNED_INT, sizeof(PointVertex), offsetof(PointVertex, blob));
}

// A line between pixel centres covers its first pixel and leaves out its last.
void PointPainter::drawAsLines(std::span<const Run> runs) {
    vertices_.clear();
    for (const Run& run : runs) {
        vertices_.push_back({run.x, run.y, run.blob});
        vertices_.push_back({static_cast<std::uint16_t>(run.x + run.length), run.y, run.blob});
    }
    drawVertices(GL_LINES);
}

void PointPainter::drawVertices(GLenum primitive) {
    streamInto(copied_, vertices_);
    readVerticesFrom(copied_);
    glDrawArrays(primitive, 0, vertices_.size());
}

}  // namespace blobscope
