#include "render/strokes.hpp"

#include <cmath>
#include <numbers>

namespace blobscope {

void Strokes::line(std::initializer_list<Vec2> corners, const Pen& pen) {
    for (const Vec2 corner : corners) extend(corner, pen);
    lift();
}

void Strokes::loop(std::span<const Vec2> corners, const Pen& pen) {
    if (corners.size() < 2) return;
    // The first and the last segment have to know each other to share their joint.
    constexpr float undrawn = -1;
    add(corners.back(), undrawn, {});
    extend(corners[0], pen);
    const Vertex first = vertices_.back();
    for (const Vec2 corner : corners.subspan(1)) add(corner, first.radius, first.color);
    vertices_.push_back(first);
    add(corners[1], undrawn, {});
    lift();
}

void Strokes::ellipse(Vec2 center, Vec2 major, Vec2 minor, const Pen& pen) {
    // Enough sides to stay within a sixth of a pixel of the curve.
    const int sides = static_cast<int>(std::clamp(5.5 * std::sqrt(std::hypot(major.x, major.y)), 8.0, 512.0));
    ellipseCorners_.clear();
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        ellipseCorners_.push_back(center + major * std::cos(angle) + minor * std::sin(angle));
    }
    loop(ellipseCorners_, pen);
}

// Each instance reads four vertices in a row: its segment's two, and one on either side.
StrokePass::StrokePass() : lines_("stroke"), glow_("stroke", "#define GLOW") {
    constexpr std::size_t stride = sizeof(Strokes::Vertex);
    constexpr std::size_t color = offsetof(Strokes::Vertex, color);
    glBindVertexArray(inputs_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    for (GLuint corner = 0; corner < 4; ++corner)
        setAttribute(corner, 3, GL_FLOAT, stride, corner * stride, true);
    setAttribute(4, 4, GL_UNSIGNED_BYTE, stride, stride + color, true);
    setAttribute(5, 4, GL_UNSIGNED_BYTE, stride, 2 * stride + color, true);
}

void StrokePass::draw(const Strokes& strokes, Size framebuffer, const Halo& halo) {
    if (strokes.vertices().size() < 4) return;
    streamInto(vertices_, strokes.vertices());
    glBindVertexArray(inputs_);
    const auto drawWith = [&](const GlProgram& program, Blending blending, double width, double strength) {
        program.use();
        program.set("targetSize", framebuffer);
        program.set("haloWidth", width);
        program.set("haloStrength", strength);
        setBlending(blending);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, strokes.vertices().size() - 3);
    };
    if (halo.glowStrength > 0) drawWith(glow_, Blending::lighten, halo.glowWidth, halo.glowStrength);
    drawWith(lines_, Blending::over, halo.rimWidth, halo.rimStrength);
}

}  // namespace blobscope
