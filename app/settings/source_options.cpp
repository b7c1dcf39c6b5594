#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "settings/option_fields.hpp"

namespace blobscope {
namespace {

std::optional<int> parseWholeNumber(std::string_view text) {
    const std::optional<double> number = parseNumber(text);
    if (!number || *number != std::floor(*number) || std::abs(*number) > std::numeric_limits<int>::max())
        return std::nullopt;
    return static_cast<int>(*number);
}

std::string formatCameraSize(std::optional<Size> size) {
    return size ? fmt::format("{}x{}", size->width, size->height) : "auto";
}

std::optional<Size> parseCameraSize(std::string_view text) {
    if (toLower(trim(text)) == "auto" || trim(text).empty()) return std::nullopt;
    const std::vector<std::string_view> sides = split(text, "xX");
    if (sides.size() == 2) {
        const Size size{parseWholeNumber(sides[0]).value_or(0), parseWholeNumber(sides[1]).value_or(0)};
        if (size.width > 0 && size.height > 0) return size;
    }
    throw UsageError("\"{}\" is not a size such as 1280x720", text);
}

std::string formatCameraFormat(const std::string& format) {
    return format.empty() ? "auto" : format;
}

std::string parseCameraFormat(std::string_view text) {
    const std::string lower = toLower(trim(text));
    if (lower == "auto") return {};
    if (lower == "mjpeg") return "MJPG";
    if (lower.size() > 4) throw UsageError("\"{}\" is not a format such as MJPG or YUYV", text);
    return std::string(trim(text));
}

std::string formatCameraControl(const std::pair<const std::string, int>& control) {
    return fmt::format("{}={}", control.first, control.second);
}

std::pair<std::string, int> parseCameraControl(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, "=");
    const std::optional<int> value = parts.size() == 2 ? parseWholeNumber(parts[1]) : std::nullopt;
    if (!value) throw UsageError("\"{}\" is not a control such as brightness=120", text);
    return {toLower(parts[0]), *value};
}

}  // namespace

std::vector<Option> sourceOptions() {
    constexpr auto source = &Settings::source;
    return {
        {.key = "camera-size",
         .section = Section::source,
         .label = "Camera size",
         .unit = "WIDTHxHEIGHT",
         .help = "The camera's picture size. auto takes the largest that holds the frame rate.",
         .field = textField(source, &SourceSettings::cameraSize, formatCameraSize, parseCameraSize)},
        {.key = "camera-rate",
         .section = Section::source,
         .label = "Camera rate",
         .unit = "fps",
         .help = "The least frame rate that the camera's mode must hold. auto aims for 30.",
         .field = numberField(source, &SourceSettings::cameraRate, {0.1, 10000, 120})},
        {.key = "camera-format",
         .section = Section::source,
         .label = "Camera format",
         .unit = "FOURCC",
         .help =
             "How the camera sends its pictures, such as YUYV or MJPG. auto prefers an uncompressed format.",
         .field = textField(source, &SourceSettings::cameraFormat, formatCameraFormat, parseCameraFormat)},
        {.key = "camera-control",
         .section = Section::source,
         .label = "Camera controls",
         .unit = "NAME=VALUE",
         .help =
             "Sets exposure, gain, focus or another of the camera's controls, each time that it is opened.",
         .field =
             listField(source, &SourceSettings::cameraControls, formatCameraControl, parseCameraControl)},
        {.key = "image-rate",
         .section = Section::source,
         .label = "Image rate",
         .unit = "fps",
         .help =
             "The frame rate of a folder or a stack of images. auto takes a stack's own times, and else 30.",
         .field = numberField(source, &SourceSettings::imageRate, {0.0001, 1000000, 240, true})},
        {.key = "channel",
         .section = Section::source,
         .label = "Channel",
         .help = "Which channel of a TIFF stack to analyse. auto takes the first, or all colours of an RGB "
                 "picture.",
         .field = numberField(source, &SourceSettings::channel, {1, 10000, 8})},
    };
}

}  // namespace blobscope
