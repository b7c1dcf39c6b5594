#pragma once

#include <cstdint>
#include <vector>

// What app/render needs of the window system.
namespace blobscope {

// The OpenCL context properties that name the thread's current GL context; empty if it has none.
std::vector<std::intptr_t> sharingProperties();

// A GL context that needs no display and has no framebuffer of its own. It is current, with GL loaded,
// on the thread that made it for as long as it lives.
class OffscreenContext {
public:
    // Throws an Error if no driver offers one.
    OffscreenContext();
    ~OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;

private:
    bool openOn(void* display);
    void close();

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace blobscope
