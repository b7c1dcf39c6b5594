#include "ui/picture_area.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "ui/picking.hpp"
#include "ui/picture_cards.hpp"
#include "ui/widgets.hpp"

namespace blobscope::ui {
namespace {

Box toBox(Rect place, float density) {
    const auto whole = [density](float length) { return static_cast<int>(std::lround(length * density)); };
    return {whole(place.min.x), whole(place.min.y), whole(place.width()), whole(place.height())};
}

Vec2 toVec2(ImVec2 place) {
    return {place.x, place.y};
}

// The stages show nothing but themselves.
constexpr OverlaySettings bareOverlay{.points = false,
                                      .outlines = false,
                                      .boxes = BoxStyle::none,
                                      .centers = false,
                                      .labels = LabelStyle::none,
                                      .trails = false};

void pickColor(Workspace& work, Vec2 pixel) {
    if (!work.view.picture) return;
    work.settings().detect.color = colorAt(work.view.picture, pixel);
    // A threshold of another mode would mean something else here.
    if (std::exchange(work.settings().detect.mode, Mode::color) != Mode::color)
        work.settings().detect.threshold.reset();
    work.tool = Tool::pointer;
}

}  // namespace

void PictureArea::followMouse(Workspace& work, const PictureMap& map) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered()) {
        if (io.MouseWheel != 0)
            work.zoom.zoomAbout(toVec2(io.MousePos * density_), std::pow(1.2, io.MouseWheel));
        const Vec2 place = map.placement.toPicture(toVec2(io.MousePos));
        const Vec2 pixel{std::floor(place.x + 0.5), std::floor(place.y + 0.5)};
        if (pixel.x >= 0 && pixel.y >= 0 && pixel.x < map.size.width && pixel.y < map.size.height) {
            work.pointedPixel = pixel;
        }
    }
    if (shapes_.edit(work, map)) return;
    if (lastItemHeld() && wasDragged()) work.zoom.pan(toVec2(io.MouseDelta * density_));
    if (!lastItemTapped() || !work.pointedPixel) return;
    if (work.tool == Tool::pointer) {
        work.selected = trackAt(*work.view.result, *work.pointedPixel, px(8) / map.placement.zoom);
        cardOnLeft_ = io.MousePos.x > lastItemRect().center().x;
    }
    if (work.tool == Tool::pipette) pickColor(work, *work.pointedPixel);
}

void PictureArea::draw(Workspace& work, Rect place, float density) {
    area_ = toBox(place, density);
    density_ = density;
    work.pointedPixel.reset();
    if (keysAreFree() && pressed({GLFW_KEY_ESCAPE}) && !shapes_.cancel()) {
        work.tool = Tool::pointer;
        work.selected = 0;
    }
    if (work.hasPicture()) {
        const Panel panel("picture", place, {});
        const Size size = work.view.result->size;
        Rect room = place.inset(px(10), px(10));
        if (work.tool != Tool::pointer) room.cutBottom(px(38));  // for the tool's card
        work.zoom.arrange(size, toBox(room, density), work.view.result->pixelAspect);
        const auto currentMap = [&] {
            const Placement placement = work.zoom.placement();
            return PictureMap{
                {placement.corner * (1 / density), placement.zoom / density, placement.pixelAspect}, size};
        };
        hotspot("canvas", place);
        followMouse(work, currentMap());
        const PictureMap map = currentMap();
        landmark("picture", {map.toWindow({0, 0}), map.toWindow({1, 1})});
        shapes_.draw(work, map);
    }
    drawStateCard(work, place);
    drawToolCard(work, place);
    drawBlobCard(work, place, cardOnLeft_);
    work.messages.draw(place);
}

void PictureArea::render(Workspace& work, Renderer& renderer, Size framebuffer) const {
    const auto clearTo = [](ImU32 ink) {
        const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(ink);
        glClearColor(channels.x, channels.y, channels.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    };
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    clearTo(color::panel);
    glEnable(GL_SCISSOR_TEST);
    glScissor(area_.left, framebuffer.height - area_.top - area_.height, std::max(area_.width, 0),
              std::max(area_.height, 0));
    clearTo(color::canvas);
    glDisable(GL_SCISSOR_TEST);
    if (!work.hasPicture()) return;
    const Canvas canvas{framebuffer, area_, work.zoom.placement(), px(100) / 100 * density_};
    renderer.draw(canvas, work.stage ? bareOverlay : work.settings().overlay, work.selected);
}

}  // namespace blobscope::ui
