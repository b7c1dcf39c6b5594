#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "compute/device.hpp"
#include "media/camera.hpp"

namespace blobscope {
namespace {

void printCameras() {
    const std::vector<CameraInfo> cameras = listCameras();
    fmt::print("Cameras\n{}", cameras.empty() ? "  none\n" : "");
    for (std::size_t index = 0; index < cameras.size(); ++index) {
        const CameraInfo& camera = cameras[index];
        fmt::print("  camera:{}  {}  {}\n", index, camera.node, camera.name);
        if (camera.address != camera.node) fmt::print("    {}\n", camera.address);
        for (const CameraMode& mode : camera.modes) {
            fmt::print("    {:<4} {:>4}x{:<4}  {:.4g} fps\n", mode.format, mode.size.width, mode.size.height,
                       fmt::join(mode.rates, ", "));
        }
    }
}

int printDevices() {
    const std::vector<DeviceInfo> devices = listDevices();
    fmt::print("OpenCL devices\n{}",
               devices.empty() ? "  none; install a GPU driver or pocl-opencl-icd\n" : "");
    for (const DeviceInfo& device : devices) {
        fmt::print("  {}  {}  ({}){}\n", device.gpu ? "gpu" : "cpu", device.name, device.platform,
                   &device == &devices.front() ? "  default" : "");
    }
    printCameras();
    return exitDone;
}

}  // namespace

Command devicesCommand(CLI::App& /*app*/) {
    return printDevices;
}

}  // namespace blobscope
