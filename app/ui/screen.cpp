#include "ui/screen.hpp"

#include <algorithm>

#include "render/output_view.hpp"
#include "ui/actions.hpp"
#include "ui/sidebar.hpp"
#include "ui/small_dialogs.hpp"
#include "ui/status_bar.hpp"
#include "ui/top_bar.hpp"

namespace blobscope::ui {

ViewNeeds Screen::needs(const Workspace& work) {
    const OverlaySettings& overlay = work.tuning.settings().overlay;
    ViewNeeds needs = overlayNeeds(overlay, work.display.shared);
    if (work.state.outputMonitor) needs.result |= outputViewNeeds(overlay);
    needs.inspection = {.histogram = work.state.layout.sidebar,
                        .thumbnails = work.state.layout.stages,
                        .stage = work.stage.value_or(Stage::input)};
    return needs;
}

void Screen::take(Workspace& work) {
    work.messages.attempt([&] { renderer_.take(work.view); });
    stages_.take(work.view);
    plots_.take(work.view);
}

void Screen::drawStrip(Workspace& work, Rect& room) const {
    const Layout& layout = work.state.layout;
    if (!layout.stages && !layout.plots) return;
    Rect strip = room.cutBottom(std::clamp(std::round(room.height() / 8), px(80), px(104)));
    strip.cutLeft(px(8));
    strip.cutTop(px(2));
    strip.cutBottom(px(2));
    if (layout.stages) {
        const float most = strip.width() * (layout.plots ? 0.55F : 1);
        stages_.draw(work, strip.cutLeft(std::min(StageStrip::widthFor(work, strip.height()), most)));
    }
    if (layout.plots) plots_.draw(strip);
}

void Screen::draw(Workspace& work, Size framebuffer, float density) {
    runShortcuts(work);
    if (work.stage && work.hasPicture() && !work.hasStage(*work.stage)) work.stage.reset();
    Rect room{{}, ImGui::GetIO().DisplaySize};
    drawTopBar(work, room.cutTop(px(36)));
    const Rect statusBar = room.cutBottom(px(24));
    if (work.state.layout.sidebar) drawSidebar(work, sourcePanel_, room.cutLeft(px(sidebarWidth)));
    drawStrip(work, room);
    transport_.draw(work, room.cutBottom(px(36)));
    picture_.draw(work, room, density);
    drawStatusBar(work, statusBar, plots_.recentTimes().latency);

    exportDialog_.draw(work);
    work.chooser.draw();
    drawAddressDialog(work, typedAddress_);
    drawHelp(work);

    if (!work.hasPicture()) {
        renderer_.clear();
        plots_ = {};
    }
    picture_.render(work, renderer_, framebuffer);
}

}  // namespace blobscope::ui
