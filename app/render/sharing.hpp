#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace blobscope {

class Device;

enum class Sharing { automatic, on, off };

struct DisplayDevice {
    std::shared_ptr<Device> device;
    bool shared = false;
    std::string reason;  // why it copies
};

// Opens the compute device for the thread's current GL context, and proves sharing with a write and a
// read. Throws an Error if sharing is `on` and does not work.
DisplayDevice openDisplayDevice(std::string_view wish, Sharing sharing);

}  // namespace blobscope
