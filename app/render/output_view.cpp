#include "render/output_view.hpp"

#include <array>
#include <cmath>

#include "geometry/calibration.hpp"
#include "render/outline_painter.hpp"
#include "render/placement.hpp"

namespace blobscope {
namespace {

constexpr int warpCells = 48;  // along each side of the screen
// Lens distortion bends straight sides, so they are cut into pieces of this many picture pixels.
constexpr double longestStraightSide = 24;

// Two triangles a cell. Each node is a place on the screen and the one in the picture, as fractions.
std::vector<std::array<float, 4>> warpMesh(const Calibration& calibration, Size picture) {
    constexpr std::array<Vec2, 6> cellCorners{{{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}}};
    std::vector<std::array<float, 4>> nodes;
    for (int row = 0; row < warpCells; ++row)
        for (int column = 0; column < warpCells; ++column)
            for (const Vec2 corner : cellCorners) {
                const Vec2 screen = Vec2{column + corner.x, row + corner.y} * (1.0 / warpCells);
                const Vec2 source = toFraction(calibration.fromScreen(screen), picture);
                nodes.push_back({static_cast<float>(screen.x), static_cast<float>(screen.y),
                                 static_cast<float>(source.x), static_cast<float>(source.y)});
            }
    return nodes;
}

}  // namespace

Needs outputViewNeeds(const OverlaySettings& overlay) {
    const bool points = overlay.outputStyle == OutputStyle::points;
    return {.points = points, .outlines = !points};
}

struct OutputView::Passes {
    OutlinePainter outlines;
    Strokes strokes;
    StrokePass strokePass;

    PointPainter points;
    std::vector<Rgba> blobColors;
    GlProgram warp{"warp"};
    GlVertexArray warpInputs;
    GlBuffer mesh;
    std::tuple<CalibrationSettings, Size, double> meshMadeFor;

    void drawOutlines(const FrameResult& result, const Settings& settings, Size framebuffer) {
        const Calibration calibration(settings.calibration, result.size, result.pixelAspect);
        const bool bends = settings.calibration.distortion != 0;
        const auto place = [&](const Polygon& ring, Polygon& placed) {
            placed.clear();
            for (std::size_t index = 0; index < ring.size(); ++index) {
                const Vec2 side = ring[(index + 1) % ring.size()] - ring[index];
                const int pieces = bends ? 1 + static_cast<int>(lengthOf(side) / longestStraightSide) : 1;
                for (int piece = 0; piece < pieces; ++piece) {
                    const Vec2 screen = calibration.toScreen(ring[index] + side * (1.0 * piece / pieces));
                    placed.push_back({screen.x * framebuffer.width, screen.y * framebuffer.height});
                }
            }
        };
        const OverlaySettings& overlay = settings.overlay;
        const bool filled = overlay.outputStyle == OutputStyle::silhouettes;
        const double zoom = 1.0 * framebuffer.height / result.size.height;
        const OutlineStyle style{.place = place,
                                 .color = [&](TrackId) { return overlay.outputColor; },
                                 .bulge = overlay.curves ? settings.outline.simplify * zoom : 0,
                                 .lineWidth = filled ? 0 : overlay.lineWidth * pointScale(framebuffer),
                                 .fillOpacity = filled ? 1.0 : 0.0};
        strokes.clear();
        outlines.draw(result.outlines, style, framebuffer, {0, 0, framebuffer.width, framebuffer.height},
                      strokes);
        strokePass.draw(strokes, framebuffer);
    }

    void drawPoints(const FrameResult& result, const Settings& settings, Size framebuffer) {
        if (result.points.empty()) return;
        blobColors.clear();
        for (const TrackId id : result.blobIds)
            blobColors.push_back(Rgba{settings.overlay.outputColor}.faded(id == 0 ? 0 : 1));
        points.setColors(blobColors);
        points.paintLayer(result.points, result.size, settings.overlay.pointSize);

        glViewport(0, 0, framebuffer.width, framebuffer.height);
        glBindVertexArray(warpInputs);
        if (meshMadeFor != std::tie(settings.calibration, result.size, result.pixelAspect)) {
            meshMadeFor = {settings.calibration, result.size, result.pixelAspect};
            streamInto(mesh, warpMesh(Calibration(settings.calibration, result.size, result.pixelAspect),
                                      result.size));
            setAttribute(0, 4, GL_FLOAT, 0, 0);
        }
        warp.use();
        warp.set("targetSize", framebuffer);
        points.layer().bind(0);
        setBlending(Blending::over);
        glDrawArrays(GL_TRIANGLES, 0, 6 * warpCells * warpCells);
    }
};

OutputView::OutputView() : passes_(std::make_unique<Passes>()) {}

OutputView::~OutputView() = default;

void OutputView::draw(const ResultPtr& result, const Settings& settings, Size framebuffer) {
    glViewport(0, 0, framebuffer.width, framebuffer.height);
    clearTo({settings.overlay.outputBackground});
    if (!result || framebuffer.area() == 0) return;
    if (settings.overlay.outputStyle == OutputStyle::points)
        passes_->drawPoints(*result, settings, framebuffer);
    else
        passes_->drawOutlines(*result, settings, framebuffer);
}

}  // namespace blobscope
