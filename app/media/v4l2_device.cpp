#include "media/v4l2_device.hpp"

#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "core/text.hpp"
#include "media/source.hpp"

namespace blobscope {
namespace {

constexpr std::string_view numberedPrefix = "camera:";

// In the order of preference: colour before grey, and pixels before codecs.
constexpr std::array<CameraFormat, 21> cameraFormats{{
    {"YUYV", AV_PIX_FMT_YUYV422},
    {"NV12", AV_PIX_FMT_NV12},
    {"YU12", AV_PIX_FMT_YUV420P},
    {"UYVY", AV_PIX_FMT_UYVY422},
    {"YVYU", AV_PIX_FMT_YVYU422},
    {"NV21", AV_PIX_FMT_NV21},
    {"422P", AV_PIX_FMT_YUV422P},
    {"RGB3", AV_PIX_FMT_RGB24},
    {"BGR3", AV_PIX_FMT_BGR24},
    {"XR24", AV_PIX_FMT_BGR0},
    {"GREY", AV_PIX_FMT_GRAY8},
    {"Y16", AV_PIX_FMT_GRAY16LE},
    {"Y12", AV_PIX_FMT_GRAY12LE},
    {"Y10", AV_PIX_FMT_GRAY10LE},
    {"MJPG", AV_PIX_FMT_NONE, AV_CODEC_ID_MJPEG},
    {"JPEG", AV_PIX_FMT_NONE, AV_CODEC_ID_MJPEG},
    {"BA81", AV_PIX_FMT_BAYER_BGGR8},
    {"GBRG", AV_PIX_FMT_BAYER_GBRG8},
    {"GRBG", AV_PIX_FMT_BAYER_GRBG8},
    {"RGGB", AV_PIX_FMT_BAYER_RGGB8},
    {"H264", AV_PIX_FMT_NONE, AV_CODEC_ID_H264},
}};

// In the order of their numbers.
std::vector<std::string> videoNodes() {
    std::error_code error;
    std::vector<std::string> nodes;
    for (const auto& entry : std::filesystem::directory_iterator("/dev", error)) {
        if (entry.path().filename().string().starts_with("video")) nodes.push_back(entry.path());
    }
    std::ranges::sort(nodes, {}, [](const std::string& node) { return std::pair(node.size(), node); });
    return nodes;
}

// A node's number can change with a replug, and these links do not.
std::string lastingAddress(const std::string& node) {
    for (const char* folder : {"/dev/v4l/by-id", "/dev/v4l/by-path"}) {
        std::error_code error;
        for (const auto& link : std::filesystem::directory_iterator(folder, error)) {
            if (std::filesystem::canonical(link, error) == node) return link.path();
        }
    }
    return node;
}

// camera:N counts cameras, not nodes: a webcam has a second node for its metadata.
std::string nodeOf(const std::string& address) {
    if (!address.starts_with(numberedPrefix)) return address;
    double remaining = parseNumber(address.substr(numberedPrefix.size())).value_or(0);
    std::string forbidden;
    for (const std::string& node : videoNodes()) {
        try {
            const V4l2Device device(node);
            if (remaining-- == 0) return node;
        } catch (const Error&) {
            if (forbidden.empty() && faccessat(AT_FDCWD, node.c_str(), R_OK | W_OK, AT_EACCESS) != 0)
                forbidden = node;
        }
    }
    if (!forbidden.empty()) return forbidden;
    throw SourceLost("{} is not connected; `blobscope devices` lists the cameras", address);
}

double rateOf(v4l2_fract interval) {
    return static_cast<double>(interval.denominator) / std::max(interval.numerator, 1U);
}

std::vector<Size> sizesOf(const V4l2Device& device, std::uint32_t fourcc) {
    const auto sizeOf = [](std::uint32_t width, std::uint32_t height) {
        return Size{static_cast<int>(width), static_cast<int>(height)};
    };
    std::vector<Size> sizes;
    v4l2_frmsizeenum size{.pixel_format = fourcc};
    for (; device.ask(VIDIOC_ENUM_FRAMESIZES, &size) && size.type == V4L2_FRMSIZE_TYPE_DISCRETE;
         ++size.index) {
        sizes.push_back(sizeOf(size.discrete.width, size.discrete.height));
    }
    if (!sizes.empty()) return sizes;

    // Capture cards take a range of sizes, or state none.
    if (size.type != 0) {
        const v4l2_frmsize_stepwise& range = size.stepwise;
        for (const auto& [width, height] : {std::pair(320U, 240U), {640, 480}, {1280, 720}, {1920, 1080}}) {
            if (width >= range.min_width && width <= range.max_width && height >= range.min_height &&
                height <= range.max_height) {
                sizes.push_back(sizeOf(width, height));
            }
        }
    }
    v4l2_format current{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    if (device.ask(VIDIOC_G_FMT, &current)) {
        const Size now = sizeOf(current.fmt.pix.width, current.fmt.pix.height);
        if (std::ranges::find(sizes, now) == sizes.end()) sizes.push_back(now);
    }
    return sizes;
}

std::vector<double> ratesOf(const V4l2Device& device, std::uint32_t fourcc, Size size) {
    std::vector<double> rates;
    v4l2_frmivalenum interval{.pixel_format = fourcc,
                              .width = static_cast<std::uint32_t>(size.width),
                              .height = static_cast<std::uint32_t>(size.height)};
    for (; device.ask(VIDIOC_ENUM_FRAMEINTERVALS, &interval); ++interval.index) {
        if (interval.type != V4L2_FRMIVAL_TYPE_DISCRETE) {
            const double fastest = rateOf(interval.stepwise.min);
            for (const double rate : {15, 25, 30, 50, 60, 120}) {
                if (rate >= rateOf(interval.stepwise.max) && rate < fastest) rates.push_back(rate);
            }
            rates.push_back(fastest);
            break;
        }
        rates.push_back(rateOf(interval.discrete));
    }
    return rates;
}

}  // namespace

std::uint32_t CameraFormat::fourcc() const {
    const std::string code = fmt::format("{:4}", name);
    return v4l2_fourcc(code[0], code[1], code[2], code[3]);
}

const CameraFormat& cameraFormat(std::string_view name) {
    return *std::ranges::find(cameraFormats, name, &CameraFormat::name);
}

V4l2Device::V4l2Device(const std::string& address)
    : address_(address), descriptor_(open(nodeOf(address).c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)) {
    if (!descriptor_ && (errno == EACCES || errno == EPERM)) {
        throw Error("you may not use the camera {}; join the group `video` and log in again", address);
    }
    if (!descriptor_ && errno == EBUSY)
        throw Error("the camera {} is busy; close the program that uses it", address);
    if (!descriptor_) throw SourceLost("{} is not connected; `blobscope devices` lists the cameras", address);

    v4l2_capability abilities{};
    constexpr std::uint32_t needed = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
    if (!ask(VIDIOC_QUERYCAP, &abilities) && errno == ENODEV)
        throw SourceLost("the camera {} is gone", address);
    if ((abilities.device_caps & needed) != needed) {
        throw Error("{} gives no pictures; `blobscope devices` lists the cameras", address);
    }
    name_ = reinterpret_cast<const char*>(abilities.card);
}

bool V4l2Device::ask(unsigned long request, void* argument) const {
    while (ioctl(descriptor_.number(), request, argument) != 0) {
        if (errno != EINTR) return false;
    }
    return true;
}

void V4l2Device::demand(unsigned long request, void* argument) const {
    if (ask(request, argument)) return;
    if (errno == EBUSY) throw Error("the camera {} is busy; close the program that uses it", address_);
    if (errno == ENOSPC)
        throw Error("the USB bus has no room for {}; choose a smaller size or another port", address_);
    throw SourceLost("the camera {} is gone: {}", address_, std::strerror(errno));
}

std::vector<CameraMode> V4l2Device::modes() const {
    std::vector<std::uint32_t> offered;
    for (v4l2_fmtdesc format{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE}; ask(VIDIOC_ENUM_FMT, &format);
         ++format.index) {
        offered.push_back(format.pixelformat);
    }
    std::vector<CameraMode> modes;
    for (const CameraFormat& format : cameraFormats) {
        if (std::ranges::find(offered, format.fourcc()) == offered.end()) continue;
        for (const Size size : sizesOf(*this, format.fourcc())) {
            modes.push_back({std::string(format.name), size, ratesOf(*this, format.fourcc(), size)});
        }
    }
    return modes;
}

std::vector<CameraInfo> listCameras() {
    std::vector<CameraInfo> cameras;
    for (const std::string& node : videoNodes()) {
        try {
            const V4l2Device device(node);
            cameras.push_back({lastingAddress(node), node, device.name(), device.modes()});
        } catch (const Error&) {
            continue;  // no camera, or not this user's
        }
    }
    return cameras;
}

bool isCamera(const std::string& address) {
    if (address.starts_with("/dev/video") || address.starts_with("/dev/v4l/")) return true;
    std::error_code error;
    if (std::filesystem::exists(address, error)) {
        return std::filesystem::canonical(address, error).string().starts_with("/dev/video");
    }
    return address.starts_with(numberedPrefix) && parseNumber(address.substr(numberedPrefix.size()));
}

}  // namespace blobscope
