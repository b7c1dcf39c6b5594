#include "render/gl_platform.hpp"

#include "compute/opencl.hpp"
#include "core/error.hpp"
#include "render/gl.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

// GL/glx.h would bring in Xlib's macros, such as None and Status, for these two calls.
extern "C" void* glXGetCurrentContext();
extern "C" void* glXGetCurrentDisplay();

namespace blobscope {
namespace {

// One for each GPU, then Mesa's software renderer.
std::vector<EGLDisplay> headlessDisplays() {
    const auto queryDevices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (!queryDevices || !queryDevices(devices.size(), devices.data(), &count)) return {};
    std::vector<EGLDisplay> displays(count);
    for (EGLint index = 0; index < count; ++index)
        displays[index] = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr);
    return displays;
}

}  // namespace

std::vector<std::intptr_t> sharingProperties() {
    const auto number = [](void* handle) { return reinterpret_cast<std::intptr_t>(handle); };
    if (void* context = glXGetCurrentContext())
        return {CL_GL_CONTEXT_KHR, number(context), CL_GLX_DISPLAY_KHR, number(glXGetCurrentDisplay())};
    if (void* context = eglGetCurrentContext())
        return {CL_GL_CONTEXT_KHR, number(context), CL_EGL_DISPLAY_KHR, number(eglGetCurrentDisplay())};
    return {};
}

OffscreenContext::OffscreenContext() {
    for (EGLDisplay display : headlessDisplays()) {
        if (!openOn(display)) continue;
        loadGl(eglGetProcAddress);
        return;
    }
    throw Error("no OpenGL 3.3 is available to draw the video; install your GPU's driver, or libegl-mesa0");
}

OffscreenContext::~OffscreenContext() {
    close();
}

bool OffscreenContext::openOn(void* display) {
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    constexpr std::array<EGLint, 7> core33{EGL_CONTEXT_MAJOR_VERSION,
                                           3,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    display_ = display;
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core33.data());
    if (!context_) return false;
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) return true;
    close();
    return false;
}

// The display stays initialised: it is one for the whole process, and other threads may be drawing on it.
void OffscreenContext::close() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglReleaseThread();
}

}  // namespace blobscope
