#include "ui/source_panel.hpp"

#include <fmt/core.h>

#include <cmath>
#include <thread>

#include "compute/device.hpp"
#include "core/text.hpp"
#include "ui/actions.hpp"
#include "ui/option_row.hpp"
#include "ui/slider.hpp"
#include "ui/wording.hpp"

namespace blobscope::ui {
namespace {

std::string shortName(const std::string& address) {
    const bool isPath = address.find("://") == std::string::npos && !address.ends_with('/');
    return isPath ? std::filesystem::path(address).filename().string() : address;
}

std::string describeSource(const SessionStatus& status) {
    const SourceInfo& source = status.source;
    std::string text = fmt::format("{} × {}", source.size.width, source.size.height);
    if (source.singlePicture) return text;
    text += fmt::format("  ·  {:.4g} fps", source.frameRate);
    if (source.live) return text + "  ·  live";
    return source.duration ? text + "  ·  " + clockText(*source.duration) : text;
}

std::string modeText(Size size, double rate, const std::string& format) {
    return fmt::format("{} × {}, {:.4g} fps {}", size.width, size.height, rate, format);
}

std::optional<int> editCameraControl(const CameraControl& control, const std::string& name, int value,
                                     float width) {
    if (control.type == CameraControl::Type::toggle) {
        bool on = value != 0;
        return toggle(name, on) ? std::optional<int>(on) : std::nullopt;
    }
    if (control.type == CameraControl::Type::menu) {
        const auto chosen = control.menu.find(value);
        if (!beginDropdown(name, chosen == control.menu.end() ? "" : chosen->second, width))
            return std::nullopt;
        std::optional<int> given;
        for (const auto& [index, text] : control.menu) {
            if (entry(fmt::format("{}.{}", name, text), text, index == value)) given = index;
        }
        ImGui::EndPopup();
        return given;
    }
    const Range range{1.0 * control.min, 1.0 * control.max};
    const std::optional<Value> given = slider(name, {range, true}, value, std::to_string(value), width);
    const std::optional<double> number = given ? parseNumber(toText(*given)) : std::nullopt;
    if (!number) return std::nullopt;
    const double step = std::max(control.step, 1);
    return static_cast<int>(
        std::clamp(range.min + std::round((*number - range.min) / step) * step, range.min, range.max));
}

void drawCameraControl(Workspace& work, const CameraControl& control) {
    std::map<std::string, int>& values = work.settings().source.cameraControls;
    const int value = values.contains(control.key) ? values[control.key] : control.value;
    const std::string name = "camera." + control.key;
    const Disabled disabled(!control.active);
    const float width =
        beginRow(control.label, "One of the camera's own controls. It is set again at every open.");
    std::optional<int> given = editCameraControl(control, name, value, width);
    if (resetButton(name, value != control.initial, std::to_string(control.initial))) given = control.initial;
    if (given) values[control.key] = *given;
}

}  // namespace

std::string sourceTitle(const SessionStatus& status) {
    const bool named = !status.source.name.empty();
    return shortName(named ? status.source.name : withoutPassword(status.address));
}

void drawRecentSources(Workspace& work) {
    for (const std::string& address : std::vector(work.state.recent)) {
        const bool current = address == work.state.source;
        if (entry("recent." + address, shortName(address), current)) work.open(address);
        tooltip(address);
    }
}

void SourcePanel::drawSourceChoice(Workspace& work) {
    const float width = ImGui::GetContentRegionAvail().x - px(72) - ImGui::GetStyle().ItemSpacing.x;
    if (beginDropdown("source", sourceTitle(work.status), width)) {
        if (ImGui::IsWindowAppearing()) work.messages.attempt([this] { cameras_ = listCameras(); });
        label(cameras_.empty() ? "No camera found" : "Cameras", color::dim);
        for (const CameraInfo& camera : cameras_) {
            const bool current = camera.address == work.status.address;
            if (entry("source." + camera.node, camera.name, current, camera.node)) work.open(camera.address);
        }
        ImGui::Separator();
        if (entry("source.demo", "Demo", work.status.address == "demo")) work.open("demo");
        if (entry("source.stream", "Stream…")) work.dialog = Dialog::address;
        if (!work.state.recent.empty()) {
            ImGui::Separator();
            label("Recent", color::dim);
            drawRecentSources(work);
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    actionButton(work, "open", "Open…", px(72));
    if (!work.hasPicture()) return;
    const UseFont small(Font::small);
    drawText(reserve(0, px(16)).inset(px(2), 0), describeSource(work.status), color::dim);
}

void SourcePanel::drawDeviceChoice(Workspace& work) {
    const std::string current = work.display.device ? work.display.device->info().name : "none";
    const float width = beginRow("Device", "The OpenCL device that finds the blobs.", "--device");
    if (!beginDropdown("device", current, width)) return;
    if (ImGui::IsWindowAppearing()) {
        devices_.clear();
        work.messages.attempt([this] {
            for (const DeviceInfo& device : listDevices()) devices_.push_back(device.name);
        });
    }
    if (entry("device.auto", "Automatic: a GPU if there is one", work.state.device.empty()))
        work.wantedDevice = "";
    for (const std::string& name : devices_) {
        if (entry("device." + name, name, name == work.state.device)) work.wantedDevice = name;
    }
    ImGui::EndPopup();
}

SourcePanel::Camera SourcePanel::readCamera(const std::string& address) {
    // The session sets a changed control between two frames.
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    Camera camera;
    try {
        camera.controls = readCameraControls(address);
        camera.modes = readCameraModes(address);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the session reports a camera that has gone
    }
    return camera;
}

void SourcePanel::followCamera(Workspace& work) {
    if (reading_.valid()) {
        if (reading_.wait_for(Time(0)) != std::future_status::ready) return;
        camera_ = reading_.get();
    }
    const bool running = work.status.state == SourceState::running && work.status.source.live;
    const std::string address = running ? work.status.address : "";
    if (address == readAddress_ && work.settings().source == readSettings_) return;
    if (address != readAddress_) camera_ = {};
    readAddress_ = address;
    readSettings_ = work.settings().source;
    if (running && isCamera(address)) reading_ = std::async(std::launch::async, readCamera, address);
}

void SourcePanel::drawCameraModes(Workspace& work) const {
    SourceSettings& source = work.settings().source;
    const SourceInfo& info = work.status.source;
    const float width =
        beginRow("Camera mode", "Size, rate and format. Automatic is the best that holds 30 fps.");
    if (!beginDropdown("camera.mode", modeText(info.size, info.frameRate, source.cameraFormat), width))
        return;
    if (entry("camera.mode.auto", "Automatic", !source.cameraSize)) {
        source.cameraSize.reset();
        source.cameraRate.reset();
        source.cameraFormat.clear();
    }
    for (const CameraMode& mode : camera_.modes) {
        for (const double rate : mode.rates) {
            const std::string text = modeText(mode.size, rate, mode.format);
            const bool current = source.cameraSize == mode.size && source.cameraRate == rate &&
                                 source.cameraFormat == mode.format;
            if (!entry("camera.mode." + text, text, current)) continue;
            source.cameraSize = mode.size;
            source.cameraRate = rate;
            source.cameraFormat = mode.format;
        }
    }
    ImGui::EndPopup();
}

void SourcePanel::draw(Workspace& work) {
    drawSourceChoice(work);
    drawDeviceChoice(work);
    followCamera(work);
    if (!camera_.modes.empty()) drawCameraModes(work);
    if (camera_.controls.empty() || !rememberedFold(work, "Camera controls", "Camera controls", false))
        return;
    for (const CameraControl& control : camera_.controls) drawCameraControl(work, control);
}

}  // namespace blobscope::ui
