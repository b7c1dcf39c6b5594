#pragma once

#include <cstdint>
#include <memory>

#include "detect/device_data.hpp"

namespace blobscope {

class Device;

// An element of the point list on the device, which is also the vertex that GL draws.
struct PointVertex {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint32_t blob = 0;
};

// What the display needs of one frame, left on the device. It is complete when handed over, and no
// later frame touches it while it is held.
struct DeviceScene {
    DeviceFrame picture;
};

// Writes a scene's point list into buffers of the display's. One thread at a time.
class SceneScatter {
public:
    explicit SceneScatter(const Device& device);

    // `vertices` has room for a PointVertex per pixel. `drawCommand` gets the four 32-bit words that
    // glDrawArraysIndirect reads: count, 1, 0, 0.
    void enqueue(const cl::CommandQueue& queue, const DeviceScene& scene, const cl::Buffer& vertices,
                 const cl::Buffer& drawCommand);
};

}  // namespace blobscope
