#include "ui/stage_strip.hpp"

#include <algorithm>
#include <span>

#include "geometry/pixel_aspect.hpp"
#include "render/palette.hpp"
#include "ui/actions.hpp"

namespace blobscope::ui {
namespace {

constexpr std::array<std::string_view, stageCount + 1> stageActions{
    "stage-input",    "stage-background", "stage-noise", "stage-difference",
    "stage-evidence", "stage-mask",       "stage-result"};
constexpr float captionHeight = 18;

Size trueSizeOf(const FrameResult& result) {
    return trueSize(result.size, result.pixelAspect);
}

Rect fittedInto(Rect place, Size picture) {
    const float zoom = std::min(place.width() / picture.width, place.height() / picture.height);
    const ImVec2 half = ImVec2(picture.width, picture.height) * (zoom / 2);
    return {place.center() - half, place.center() + half};
}

void drawTrackBoxes(const FrameResult& result, const OverlaySettings& overlay, Rect picture) {
    constexpr std::size_t mostBoxes = 200;
    const auto at = [&](float x, float y) {
        return picture.at(x / result.size.width, y / result.size.height);
    };
    for (const Track& track : std::span(result.tracks).first(std::min(result.tracks.size(), mostBoxes))) {
        const Box& box = track.box;
        const Rgb ink = trackColor(track.id, overlay);
        ImGui::GetWindowDrawList()->AddRect(at(box.left, box.top) - ImVec2(1, 1),
                                            at(box.left + box.width, box.top + box.height) + ImVec2(1, 1),
                                            IM_COL32(ink.red, ink.green, ink.blue, 255), 0, 0, px(1));
    }
}

}  // namespace

void StageStrip::take(const View& view) {
    for (std::size_t stage = 0; stage < stageCount; ++stage) {
        thumbnails_[stage].update(view.inspection.thumbnails[stage]);
    }
}

float StageStrip::widthFor(const Workspace& work, float height) {
    const Size size = work.hasPicture() ? trueSizeOf(*work.view.result) : Size{16, 9};
    const float aspect = std::clamp(static_cast<float>(size.width) / size.height, 1.2F, 2.0F);
    return ((height - px(captionHeight)) * aspect + px(6)) * stageActions.size();
}

void StageStrip::draw(Workspace& work, Rect place) const {
    const Panel panel("stages", place.inset(-px(2), -px(2)), {});
    const UseFont small(Font::small);
    const float width = std::floor(place.width() / stageActions.size());
    for (std::size_t stage = 0; stage < stageActions.size(); ++stage) {
        const Action& action = findAction(stageActions[stage]);
        const bool isResult = stage == stageCount;
        Rect tile = place.cutLeft(width);
        tile.cutRight(px(6));
        const Disabled disabled(!action.isEnabled(work));
        const bool clicked = hotspot(action.id, tile, action.isChecked(work) ? "on" : "off");
        drawText(tile.cutBottom(px(captionHeight)), action.label,
                 action.isChecked(work) ? color::text : color::dim, 0.5F);
        fillRect(tile, color::canvas, 0);
        if (work.hasPicture()) {
            const Rect picture = fittedInto(tile, trueSizeOf(*work.view.result));
            const Thumbnail& thumbnail = thumbnails_[isResult ? 0 : stage];
            if (work.view.inspection.thumbnails[isResult ? 0 : stage]) {
                ImGui::GetWindowDrawList()->AddImage(toTextureId(thumbnail.texture()), picture.min,
                                                     picture.max, {0, 0}, {1, 1},
                                                     isResult ? color::dim : IM_COL32_WHITE);
            }
            if (isResult) drawTrackBoxes(*work.view.result, work.settings().overlay, picture);
        }
        if (action.isChecked(work) || ImGui::IsItemHovered()) {
            ImGui::GetWindowDrawList()->AddRect(
                tile.min, tile.max, action.isChecked(work) ? color::accent : color::dim, px(2), 0, px(2));
        }
        finishActionControl(work, action, clicked);
    }
}

}  // namespace blobscope::ui
