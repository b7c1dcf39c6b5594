#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/units.hpp"

struct GLFWwindow;
struct GLFWmonitor;

namespace blobscope::ui {

using WindowHandle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

// With an OpenGL 3.3 context; full screen if there is a monitor. Throws an Error.
WindowHandle openGlWindow(Size size, const char* title, GLFWmonitor* monitor = nullptr);
Size framebufferSize(GLFWwindow* window);

// Ends a wait for events. Any thread may call it while the Desktop lives.
void requestRedraw();

// GLFW and the main window, whose GL context is current from then on. There is one at a time.
class Desktop {
public:
    // A size of zero suits the screen. Throws an Error if there is no display.
    explicit Desktop(Size size);

    GLFWwindow* window() const { return window_.get(); }
    Size size() const;
    // Framebuffer pixels to a window unit.
    float density() const;
    // Window units to a pixel of a 96 dpi screen.
    float scale() const;
    bool closing() const;

    void setTitle(const std::string& title);
    void setVerticalSync(bool on);
    void present();

    // Takes in events, waiting at most this long for the first. Returns whether a redraw was requested.
    bool waitForEvents(double seconds);
    std::optional<std::string> takeDroppedPath();

private:
    struct Library {
        Library();
        ~Library();
    } library_;
    WindowHandle window_;
    std::string title_;
    std::optional<std::string> dropped_;
};

}  // namespace blobscope::ui
