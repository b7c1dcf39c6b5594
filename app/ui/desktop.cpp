#include "ui/desktop.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <utility>

#include "core/error.hpp"
#include "render/gl.hpp"

namespace blobscope::ui {
namespace {

std::atomic<bool> redrawRequested = true;

std::string lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

Size sizeOnScreen(Size wanted) {
    Size screen{1280, 720};
    float scale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    }
    if (wanted.area() == 0) wanted = {static_cast<int>(1440 * scale), static_cast<int>(860 * scale)};
    return {std::max(std::min(wanted.width, screen.width), 320),
            std::max(std::min(wanted.height, screen.height), 240)};
}

}  // namespace

WindowHandle openGlWindow(Size size, const char* title, GLFWmonitor* monitor) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "blobscope");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "blobscope");
    WindowHandle window(glfwCreateWindow(size.width, size.height, title, monitor, nullptr),
                        glfwDestroyWindow);
    if (!window) {
        throw Error(
            "cannot open a window with OpenGL 3.3 ({}); install your graphics driver or Mesa, or use "
            "'blobscope track', which needs no window",
            lastGlfwError());
    }
    glfwSetWindowRefreshCallback(window.get(), [](GLFWwindow*) { requestRedraw(); });
    glfwSetWindowCloseCallback(window.get(), [](GLFWwindow*) { requestRedraw(); });
    glfwSetFramebufferSizeCallback(window.get(), [](GLFWwindow*, int, int) { requestRedraw(); });
    glfwSetWindowContentScaleCallback(window.get(), [](GLFWwindow*, float, float) { requestRedraw(); });
    return window;
}

Size framebufferSize(GLFWwindow* window) {
    Size size;
    glfwGetFramebufferSize(window, &size.width, &size.height);
    return size;
}

void requestRedraw() {
    if (!redrawRequested.exchange(true)) glfwPostEmptyEvent();
}

Desktop::Library::Library() {
#ifdef GLFW_PLATFORM_X11
    // From 3.4 on GLFW tries Wayland first, which prints a complaint of its own where there is none.
    if (!std::getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11)) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    if (glfwInit()) return;
    throw Error(
        "there is no display for the window ({}); run it from a desktop, or use 'blobscope track', which "
        "needs none",
        lastGlfwError());
}

Desktop::Library::~Library() {
    glfwTerminate();
}

Desktop::Desktop(Size size) : window_(openGlWindow(sizeOnScreen(size), "blobscope")) {
    glfwMakeContextCurrent(window());
    loadGl(glfwGetProcAddress);
    setVerticalSync(true);
    glfwSetWindowSizeLimits(window(), 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowUserPointer(window(), this);
    glfwSetDropCallback(window(), [](GLFWwindow* target, int count, const char** paths) {
        if (count > 0) static_cast<Desktop*>(glfwGetWindowUserPointer(target))->dropped_ = paths[0];
        requestRedraw();
    });
}

Size Desktop::size() const {
    Size size;
    glfwGetWindowSize(window(), &size.width, &size.height);
    return size;
}

float Desktop::density() const {
    const int width = size().width;
    const int pixels = framebufferSize(window()).width;
    return width > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(width) : 1;
}

float Desktop::scale() const {
    float contentScale = 1;
    glfwGetWindowContentScale(window(), &contentScale, nullptr);
    return contentScale / density();
}

bool Desktop::closing() const {
    return glfwWindowShouldClose(window());
}

void Desktop::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window(), title.c_str());
}

void Desktop::setVerticalSync(bool on) {
    glfwSwapInterval(on ? 1 : 0);
}

void Desktop::present() {
    glfwSwapBuffers(window());
}

bool Desktop::waitForEvents(double seconds) {
    seconds > 0 && !redrawRequested ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
    return redrawRequested.exchange(false);
}

std::optional<std::string> Desktop::takeDroppedPath() {
    return std::exchange(dropped_, std::nullopt);
}

}  // namespace blobscope::ui
