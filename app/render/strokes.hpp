#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <vector>

#include "core/units.hpp"
#include "render/gl_objects.hpp"
#include "render/palette.hpp"

namespace blobscope {

struct Pen {
    double width = 1;
    Rgba color;

    constexpr Pen scaled(double widthFactor, double opacity = 1) const {
        return {width * widthFactor, color.faded(opacity)};
    }
};

// Smooth lines with round ends and joints, in target pixels. Later ones lie on top.
class Strokes {
public:
    struct Vertex {
        float x = 0;
        float y = 0;
        float radius = 0;  // stroke.glsl says what negative ones mean
        Rgba color;
    };

    void clear() { vertices_.assign(1, gap); }

    // A line whose pen changes on the way: extend() it corner by corner, then lift().
    void extend(Vec2 place, const Pen& pen) {
        // A line thinner than a pixel would flicker, so it turns faint instead.
        add(place, static_cast<float>(std::max(pen.width, 1.0) / 2),
            pen.color.faded(std::min(pen.width, 1.0)));
    }
    void lift() { vertices_.push_back(gap); }

    void line(std::initializer_list<Vec2> corners, const Pen& pen);
    void loop(std::span<const Vec2> corners, const Pen& pen);
    // `major` and `minor` lead from the centre to the ends of the axes.
    void ellipse(Vec2 center, Vec2 major, Vec2 minor, const Pen& pen);
    void circle(Vec2 center, double radius, const Pen& pen) {
        ellipse(center, {radius, 0}, {0, radius}, pen);
    }
    void dot(Vec2 center, const Pen& pen) { line({center, center}, pen); }

    std::span<const Vertex> vertices() const { return vertices_; }

private:
    // Written in place: copying a vertex that was just put together stalls the processor.
    void add(Vec2 place, float radius, Rgba color) {
        Vertex& vertex = vertices_.emplace_back();
        vertex.x = static_cast<float>(place.x);
        vertex.y = static_cast<float>(place.y);
        vertex.radius = radius;
        vertex.color = color;
    }

    static constexpr Vertex gap{0, 0, -2, {{0, 0, 0}, 0}};

    std::vector<Vertex> vertices_{gap};
    Polygon ellipseCorners_;
};

// What surrounds each line. Widths are in pixels, strengths from 0 to 1.
struct Halo {
    double rimWidth = 0;
    double rimStrength = 0;
    double glowWidth = 0;
    double glowStrength = 0;
};

class StrokePass {
public:
    StrokePass();

    void draw(const Strokes& strokes, Size framebuffer, const Halo& halo = {});

private:
    GlProgram lines_;
    GlProgram glow_;
    GlVertexArray inputs_;
    GlBuffer vertices_;
};

}  // namespace blobscope
