#include "ui/start_state.hpp"

#include "media/camera.hpp"
#include "settings/presets.hpp"

namespace blobscope::ui {

bool isScripted(const WindowRequest& request) {
    const SessionOptions& session = request.session;
    return request.preset || request.applyFlags || request.device || request.outputMonitor ||
           request.sharing != Sharing::automatic || !request.screenshot.empty() || session.frameLimit ||
           session.loop || session.realtime || session.recording || !session.outputs.empty();
}

SavedState startState(const WindowRequest& request, SavedState stored) {
    if (!isScripted(request)) return stored;
    SavedState state{.preset = request.preset.value_or("auto"),
                     .recent = std::move(stored.recent),
                     .device = request.device.value_or(""),
                     .outputMonitor = request.outputMonitor};
    state.settings = withPreset({}, state.preset);
    if (request.applyFlags) request.applyFlags(state.settings);
    return state;
}

SavedState stateToStore(const WindowRequest& request, SavedState stored, SavedState present) {
    if (!isScripted(request)) return present;
    stored.recent = std::move(present.recent);
    return stored;
}

std::string startSource(const WindowRequest& request, const SavedState& state) {
    if (request.source) return *request.source;
    // A camera or a stream is waited for, but a file that has gone will not come back.
    std::error_code ignored;
    const std::filesystem::path last = state.source;
    const bool gone =
        last.is_absolute() && !isCamera(state.source) && !std::filesystem::exists(last, ignored);
    if (!last.empty() && !gone) return state.source;
    const std::vector<CameraInfo> cameras = listCameras();
    return cameras.empty() ? "demo" : cameras.front().address;
}

}  // namespace blobscope::ui
