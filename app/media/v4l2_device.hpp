#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "media/camera.hpp"
#include "media/descriptor.hpp"
#include "media/ffmpeg.hpp"

namespace blobscope {

// A way in which cameras send pictures: as pixels, or through a codec.
struct CameraFormat {
    std::string_view name;  // the FourCC, without trailing spaces
    AVPixelFormat pixels = AV_PIX_FMT_NONE;
    AVCodecID codec = AV_CODEC_ID_NONE;

    std::uint32_t fourcc() const;
};

// One of those that V4l2Device::modes() names.
const CameraFormat& cameraFormat(std::string_view name);

// An open camera. Only streaming is exclusive, so several of these can be open on one.
class V4l2Device {
public:
    // Throws SourceLost if it is not there, and an Error if it is forbidden or no camera.
    explicit V4l2Device(const std::string& address);

    // False after a failure, which errno tells.
    bool ask(unsigned long request, void* argument) const;

    // Throws for a failure: an Error if the camera is busy, else SourceLost.
    void demand(unsigned long request, void* argument) const;

    const Descriptor& descriptor() const { return descriptor_; }
    const std::string& name() const { return name_; }

    // Those that can be read, the cheapest formats first.
    std::vector<CameraMode> modes() const;

    std::vector<CameraControl> controls() const;

    // Skips the keys that this camera lacks: a preset may come from another. Gives a note for each
    // control that did not take its value.
    std::vector<std::string> setControls(const std::map<std::string, int>& values) const;

private:
    std::string address_;
    Descriptor descriptor_;
    std::string name_;
};

}  // namespace blobscope
