#include "render/gl_platform.hpp"

#include <array>
#include <atomic>

#include "core/error.hpp"
#include "render/gl.hpp"

// After glad, which stands in for the GL header that these include.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_gl.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

namespace blobscope {
namespace {

// Closes a context that was made current. Empty if there is none.
using ContextCloser = std::function<void()>;

std::atomic<bool> usesGlx = false;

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

ContextCloser openEglContext() {
    constexpr std::array<EGLint, 7> core33{EGL_CONTEXT_MAJOR_VERSION,
                                           3,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    for (EGLDisplay display : headlessDisplays()) {
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core33.data());
        if (!context) continue;
        // The display stays initialised: it is one for the whole process, and other threads may be using it.
        const auto close = [=] {
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            eglDestroyContext(display, context);
            eglReleaseThread();
        };
        if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return close;
        close();
    }
    return {};
}

// It has a connection of its own, and so does not depend on the window's.
ContextCloser openGlxContext() {
    constexpr std::array<int, 3> offscreen{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    constexpr std::array<int, 5> onePixel{GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    constexpr std::array<int, 5> core33{GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3,
                                        None};
    const auto createContext = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
        glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
    Display* display = XOpenDisplay(nullptr);
    if (!display) return {};
    int count = 0;
    GLXFBConfig* configs = glXChooseFBConfig(display, DefaultScreen(display), offscreen.data(), &count);
    GLXContext context =
        count > 0 ? createContext(display, configs[0], nullptr, True, core33.data()) : nullptr;
    const GLXPbuffer surface = context ? glXCreatePbuffer(display, configs[0], onePixel.data()) : None;
    XFree(configs);
    const auto close = [=] {
        glXMakeContextCurrent(display, None, None, nullptr);
        if (surface) glXDestroyPbuffer(display, surface);
        if (context) glXDestroyContext(display, context);
        XCloseDisplay(display);
    };
    if (surface && glXMakeContextCurrent(display, surface, surface, context)) return close;
    close();
    return {};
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

void rememberContextKind() {
    usesGlx = glXGetCurrentContext() != nullptr;
}

OffscreenContext::OffscreenContext() : close_(usesGlx ? openGlxContext() : nullptr) {
    if (!close_) close_ = openEglContext();
    if (!close_)
        throw Error(
            "no OpenGL 3.3 is available to draw the video; install your GPU's driver, or libegl-mesa0");
    loadGl(eglGetProcAddress);
}

}  // namespace blobscope
