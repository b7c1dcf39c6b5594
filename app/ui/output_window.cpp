#include "ui/output_window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "core/text.hpp"
#include "render/output_view.hpp"
#include "ui/desktop.hpp"

namespace blobscope::ui {
namespace {

std::span<GLFWmonitor*> connectedMonitors() {
    int count = 0;
    GLFWmonitor** first = glfwGetMonitors(&count);
    return {first, static_cast<std::size_t>(count)};
}

class BorrowContext {
public:
    explicit BorrowContext(GLFWwindow* window) { glfwMakeContextCurrent(window); }
    ~BorrowContext() { glfwMakeContextCurrent(before_); }
    BorrowContext(const BorrowContext&) = delete;
    BorrowContext& operator=(const BorrowContext&) = delete;

private:
    GLFWwindow* before_ = glfwGetCurrentContext();
};

void closeOnKey(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    if (action == GLFW_PRESS && (key == GLFW_KEY_ESCAPE || key == GLFW_KEY_F11)) {
        glfwSetWindowShouldClose(window, GLFW_TRUE);
        requestRedraw();
    }
}

WindowHandle openFullScreen(GLFWmonitor* monitor) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwWindowHint(GLFW_REFRESH_RATE, mode->refreshRate);
    // It must stay up while the user works in the main window.
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    return openGlWindow({mode->width, mode->height}, "blobscope output", monitor);
}

}  // namespace

std::vector<std::string> monitorNames() {
    std::vector<std::string> names;
    for (GLFWmonitor* monitor : connectedMonitors()) {
        names.push_back(fmt::format("{}: {}", names.size() + 1, glfwGetMonitorName(monitor)));
    }
    return names;
}

std::size_t chooseMonitor(const std::vector<std::string>& names, const std::string& wish) {
    if (wish.empty() && !names.empty()) return names.size() - 1;
    const auto matches = [&](const std::string& name) {
        return parseNumber(wish) ? name.starts_with(wish + ":")
                                 : toLower(name).find(toLower(wish)) != name.npos;
    };
    return std::ranges::find_if(names, matches) - names.begin();
}

OutputWindow::OutputWindow(std::size_t monitor) : window_(openFullScreen(connectedMonitors()[monitor])) {
    glfwSetInputMode(window_.get(), GLFW_CURSOR, GLFW_CURSOR_HIDDEN);
    glfwSetKeyCallback(window_.get(), closeOnKey);
    glfwFocusWindow(window_.get());
    const BorrowContext context(window_.get());
    glfwSwapInterval(1);
    view_ = std::make_unique<OutputView>();
}

OutputWindow::~OutputWindow() {
    if (dismissed()) glfwFocusWindow(glfwGetCurrentContext());
    const BorrowContext context(window_.get());
    view_.reset();
}

bool OutputWindow::isOn(std::size_t monitor) const {
    return monitor < connectedMonitors().size() &&
           glfwGetWindowMonitor(window_.get()) == connectedMonitors()[monitor];
}

bool OutputWindow::dismissed() const {
    return glfwWindowShouldClose(window_.get());
}

void OutputWindow::draw(const ResultPtr& result, const Settings& settings) {
    const BorrowContext context(window_.get());
    view_->draw(result, settings, framebufferSize(window_.get()));
    glfwSwapBuffers(window_.get());
}

}  // namespace blobscope::ui
