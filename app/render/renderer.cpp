#include "render/renderer.hpp"

#include <optional>

#include "render/outline_painter.hpp"
#include "render/shared_scene.hpp"
#include "render/track_marks.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

Halo haloOf(const OverlaySettings& overlay, double scale) {
    if (overlay.glow <= 0) return {.rimWidth = 3 * scale, .rimStrength = 0.48};
    return {.glowWidth = (6 + 3 * overlay.lineWidth) * scale, .glowStrength = overlay.glow / 100};
}

}  // namespace

ViewNeeds overlayNeeds(const OverlaySettings& overlay, bool shared) {
    return {.result = {.points = overlay.points && !shared,
                       .outlines = overlay.outlines || overlay.fill || overlay.tips,
                       .picture = overlay.picture != PictureStyle::none,
                       .color = overlay.picture == PictureStyle::color},
            .scene = shared};
}

struct Renderer::Passes {
    ResultPtr result;
    LumaRange lumaRange;
    Trails trails;

    // Where the view's picture and points are: shared, or else copied and in the result.
    std::optional<SharedScene> sharedScene;
    const SharedTargets* shared = nullptr;
    PictureTextures copied;
    bool showsStage = false;

    PointPainter points;
    std::optional<OverlaySettings> pointsPaintedWith;
    std::vector<Rgba> blobColors;
    PicturePass picture;
    OutlinePainter outlines;
    Strokes strokes;
    StrokePass strokePass;
    LabelPass labels;

    // Null if no points show.
    const GlTexture* pointLayer(const OverlaySettings& overlay) {
        if (!overlay.points || result->blobIds.empty()) return nullptr;
        if (std::exchange(pointsPaintedWith, overlay) == overlay) return &points.layer();
        blobColors.clear();
        for (const TrackId id : result->blobIds) blobColors.push_back({trackColor(id, overlay)});
        points.setColors(blobColors);
        if (shared)
            points.paintLayer(shared->points(), result->size, overlay.pointSize);
        else
            points.paintLayer(result->points, result->size, overlay.pointSize);
        return &points.layer();
    }

    void drawPicture(const Canvas& canvas, OverlaySettings overlay, const GlTexture* pointsOnTop) {
        if (showsStage) {
            overlay.picture = PictureStyle::grey;
            overlay.brightness = 100;
        }
        const PictureTextures& textures = shared && !showsStage ? shared->picture() : copied;
        picture.draw(canvas,
                     {result->size, textures, textures.layout.deep ? lumaRange : LumaRange{}, pointsOnTop},
                     overlay);
    }

    void drawOutlines(const Canvas& canvas, const OverlaySettings& overlay) {
        if (!overlay.outlines && !overlay.fill) return;
        const double tolerance = result->settings ? result->settings->outline.simplify : 0;
        const OutlineStyle style{.place =
                                     [&](const Polygon& ring, Polygon& placed) {
                                         placed.clear();
                                         for (const Vec2 corner : ring)
                                             placed.push_back(canvas.placement.toTarget(corner));
                                     },
                                 .color = [&](TrackId id) { return trackColor(id, overlay); },
                                 .bulge = overlay.curves ? tolerance * canvas.placement.zoom : 0,
                                 .lineWidth = overlay.outlines ? overlay.lineWidth * canvas.scale : 0,
                                 .fillOpacity = overlay.fill ? overlay.fillOpacity / 100 : 0};
        outlines.draw(decorated(result->outlines), style, canvas.framebuffer,
                      canvas.visiblePart(result->size), strokes);
    }

    void drawStrokes(const Canvas& canvas, const Halo& halo) {
        strokePass.draw(strokes, canvas.framebuffer, halo);
        strokes.clear();
        glFlush();
    }

    void drawMarks(const Canvas& canvas, const OverlaySettings& overlay, TrackId selected) {
        const TrackMarks marks(*result, canvas, overlay, selected);
        const Halo halo = haloOf(overlay, canvas.scale);
        drawOutlines(canvas, overlay);
        drawStrokes(canvas, overlay.outlines ? halo : Halo{});  // the edge of a bare fill takes none
        marks.addLinks(strokes);
        marks.addTrails(trails, strokes);
        drawStrokes(canvas, halo);
        marks.addTips(strokes);
        marks.addMarkers(strokes);
        drawStrokes(canvas, halo);

        labels.begin(canvas, result->size, overlay.textSize);
        marks.addLabels(labels);
        labels.draw();
    }
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::setDevice(const DisplayDevice& display) {
    if (passes_->shared) passes_->result = nullptr;
    passes_->shared = nullptr;
    passes_->sharedScene.reset();
    if (display.shared) passes_->sharedScene.emplace(display.device);
}

void Renderer::take(const View& view) {
    Passes& passes = *passes_;
    // If anything below throws, nothing half taken is drawn.
    passes.result = nullptr;
    passes.shared = nullptr;
    if (!view.result) return;
    if (view.scene && passes.sharedScene) passes.shared = passes.sharedScene->write(*view.scene);
    passes.showsStage = static_cast<bool>(view.inspection.stage);
    if (passes.showsStage)
        passes.copied.upload(view.inspection.stage);
    else if (!passes.shared)
        passes.copied.upload(view.picture);

    if (view.restarted) passes.trails.clear();
    passes.trails.extend(*view.result);
    passes.pointsPaintedWith.reset();
    passes.lumaRange = view.inspection.lumaRange;
    passes.result = view.result;
}

void Renderer::clear() {
    passes_->result = nullptr;
    passes_->trails.clear();
}

void Renderer::draw(const Canvas& canvas, const OverlaySettings& overlay, TrackId selected) {
    Passes& passes = *passes_;
    if (!passes.result) return;
    const Box visible = canvas.visiblePart(passes.result->size);
    if (visible.width == 0 || visible.height == 0) return;
    const GlTexture* points = passes.pointLayer(overlay);

    glViewport(0, 0, canvas.framebuffer.width, canvas.framebuffer.height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(visible.left, canvas.framebuffer.height - visible.top - visible.height, visible.width,
              visible.height);
    passes.drawPicture(canvas, overlay, points);
    glFlush();  // here and after each batch of lines, so that the GPU draws while the next is prepared
    passes.drawMarks(canvas, overlay, selected);
    glDisable(GL_SCISSOR_TEST);
    glActiveTexture(GL_TEXTURE0);
}

}  // namespace blobscope
