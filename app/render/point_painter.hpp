#pragma once

#include <span>
#include <vector>

#include "core/blob.hpp"
#include "detect/device_scene.hpp"
#include "render/gl_objects.hpp"
#include "render/palette.hpp"

namespace blobscope {

// A point list that OpenCL wrote, with the draw command that holds its length.
struct SharedPoints {
    GlBuffer vertices;
    GlBuffer drawCommand;
};

// Draws points and runs, each in the colour of its blob.
class PointPainter {
public:
    PointPainter();

    void setColors(std::span<const Rgba> ofEachBlob);

    // Both make the point layer: the points alone on a clear texture that spans the picture, bottom row
    // first. Drawn at the picture's own scale, they neither overlap nor leave gaps at any zoom. The
    // viewport is changed.
    void paintLayer(const SharedPoints& points, Size picture, double pointSize);
    void paintLayer(std::span<const Run> points, Size picture, double pointSize);
    const GlTexture& layer() const { return layer_.texture(); }

    // Over the current framebuffer, in its own pixels.
    void drawRuns(std::span<const Run> runs, Size framebuffer);

private:
    void beginLayer(Size picture, double pointSize);
    void useProgram(const GlProgram& program, Size target, int magnification) const;
    void readVerticesFrom(const GlBuffer& buffer) const;
    void drawAsLines(std::span<const Run> runs);
    void drawVertices(GLenum primitive);

    GlProgram squares_;
    GlProgram dots_;
    GlVertexArray inputs_;
    GlBuffer colors_;
    GlTextureName colorTexture_;
    GlBuffer copied_;
    std::vector<PointVertex> vertices_;
    GlSurface layer_;
};

}  // namespace blobscope
