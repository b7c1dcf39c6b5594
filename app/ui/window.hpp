#pragma once

#include <functional>
#include <optional>
#include <string>

#include "pipeline/session.hpp"
#include "render/sharing.hpp"

namespace blobscope {

// What the command line asks of the window.
struct WindowRequest {
    std::optional<std::string> source;          // else the last one, else the first camera, else the demo
    std::optional<std::string> preset;          // else the last settings
    std::function<void(Settings&)> applyFlags;  // null if there are none
    std::optional<std::string> device;
    std::optional<std::string> outputMonitor;  // opens the output view there
    Sharing sharing = Sharing::automatic;
    SessionOptions session;             // loop, frame limit and outputs
    std::string screenshot;             // where to save the last picture, if anywhere
    std::function<bool()> interrupted;  // true after Ctrl-C or SIGTERM
};

struct WindowOutcome {
    SessionStatus status;
    std::string device;
    bool shared = false;
    bool succeeded = true;
};

// Runs until the window is closed. Main thread only.
WindowOutcome runWindow(const WindowRequest& request);

}  // namespace blobscope
