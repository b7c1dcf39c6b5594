#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/frame_result.hpp"
#include "ui/desktop.hpp"

namespace blobscope {
class OutputView;
}

namespace blobscope::ui {

// Such as "2: HDMI-1".
std::vector<std::string> monitorNames();

// `wish` is a monitor's number or part of its name; an empty one picks the last. Past the end if it is
// absent.
std::size_t chooseMonitor(const std::vector<std::string>& names, const std::string& wish);

// The output-only view, full screen in a window of its own. Each call leaves the caller's context current.
class OutputWindow {
public:
    explicit OutputWindow(std::size_t monitor);
    ~OutputWindow();
    OutputWindow(const OutputWindow&) = delete;
    OutputWindow& operator=(const OutputWindow&) = delete;

    // False once its monitor is unplugged.
    bool isOn(std::size_t monitor) const;
    // By Escape, F11 or the desktop.
    bool dismissed() const;
    void draw(const ResultPtr& result, const Settings& settings);

private:
    WindowHandle window_;
    std::unique_ptr<OutputView> view_;
};

}  // namespace blobscope::ui
