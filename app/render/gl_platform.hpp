#pragma once

#include <cstdint>
#include <functional>
#include <vector>

// What app/render needs of the window system.
namespace blobscope {

// The OpenCL context properties that name the thread's current GL context; empty if it has none.
std::vector<std::intptr_t> sharingProperties();

// NVIDIA's driver refuses an EGL context while the process has a GLX one. So later offscreen contexts are
// made of the same kind as the one that is current at this call.
void rememberContextKind();

// A GL context that needs no display and is drawn into through a GlSurface. It is current, with GL loaded,
// on the thread that made it for as long as it lives.
class OffscreenContext {
public:
    // Throws an Error if no driver offers one.
    OffscreenContext();
    ~OffscreenContext() { close_(); }
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;

private:
    std::function<void()> close_;
};

}  // namespace blobscope
