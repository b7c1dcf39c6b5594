#pragma once

#include <future>
#include <string>
#include <vector>

#include "media/camera.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// A file's name without its folder; for other sources, their name.
std::string sourceTitle(const SessionStatus& status);

// Menu entries that open them.
void drawRecentSources(Workspace& work);

// The top of the sidebar's Source section: the source, the device, and a camera's modes and controls.
class SourcePanel {
public:
    void draw(Workspace& work);
    // It waits for a camera's answer.
    bool busy() const { return reading_.valid(); }

private:
    struct Camera {
        std::vector<CameraMode> modes;
        std::vector<CameraControl> controls;
    };

    static Camera readCamera(const std::string& address);
    void drawSourceChoice(Workspace& work);
    void drawDeviceChoice(Workspace& work);
    void followCamera(Workspace& work);
    void drawCameraModes(Workspace& work) const;

    std::vector<CameraInfo> cameras_;
    std::vector<std::string> devices_;

    // Cameras answer slowly, so another thread asks.
    Camera camera_;
    std::future<Camera> reading_;
    std::string readAddress_;
    SourceSettings readSettings_;
};

}  // namespace blobscope::ui
