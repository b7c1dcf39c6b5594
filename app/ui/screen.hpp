#pragma once

#include <string>

#include "render/renderer.hpp"
#include "ui/export_dialog.hpp"
#include "ui/picture_area.hpp"
#include "ui/plots.hpp"
#include "ui/source_panel.hpp"
#include "ui/stage_strip.hpp"
#include "ui/transport_bar.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// All that the main window shows, and where.
class Screen {
public:
    void setDevice(const DisplayDevice& display) { renderer_.setDevice(display); }
    // Call it once for each new view.
    void take(Workspace& work);
    // Between Gui::beginFrame() and endFrame().
    void draw(Workspace& work, Size framebuffer, float density);
    // Something on it changes without an event to say so.
    bool busy() const { return exportDialog_.busy() || sourcePanel_.busy(); }

    // What the session must deliver for it.
    static ViewNeeds needs(const Workspace& work);

private:
    void drawStrip(Workspace& work, Rect& room) const;

    Renderer renderer_;
    SourcePanel sourcePanel_;
    PictureArea picture_;
    TransportBar transport_;
    StageStrip stages_;
    Plots plots_;
    ExportDialog exportDialog_;
    std::string typedAddress_;
};

}  // namespace blobscope::ui
