#pragma once

#include "detect/device_data.hpp"
#include "detect/point_list.hpp"

namespace blobscope {

// What the display needs of one frame, left on the device. It is complete when handed over, and no
// later frame touches it while it is held.
struct DeviceScene {
    DeviceFrame picture;
    PointCloud points;
};

// Writes a scene's point list into buffers of the display's. One thread at a time.
class SceneScatter {
public:
    explicit SceneScatter(const Device& device) : scatter_(device) {}

    // `vertices` has room for a PointVertex per pixel. `drawCommand` gets the four 32-bit words that
    // glDrawArraysIndirect reads: count, 1, 0, 0.
    void enqueue(const cl::CommandQueue& queue, const DeviceScene& scene, const cl::Buffer& vertices,
                 const cl::Buffer& drawCommand) {
        scatter_.toDisplay(queue, scene.points, vertices, drawCommand);
    }

private:
    PointScatter scatter_;
};

}  // namespace blobscope
