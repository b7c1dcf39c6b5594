#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "core/units.hpp"

namespace blobscope {

// Pixels that stay the caller's.
struct VideoPicture {
    enum class Format {
        rgba,  // one plane
        nv12   // luma, then Cb Cr pairs at half the size, rounded up; BT.709 at limited range
    };

    Format format = Format::rgba;
    Size size;
    std::array<const std::uint8_t*, 2> planes{};  // the top row of each
    std::array<int, 2> strides{};                 // bytes to the row below; may be negative
};

// Throws a UsageError unless the ending is one that a VideoEncoder writes.
void checkVideoEnding(const std::filesystem::path& path);

struct VideoFile {
    std::filesystem::path path;
    std::string name = path.string();  // its ending picks the format, and messages use it
};

// MP4 and MOV are written in fragments, which outlast a crash but which some editors refuse.
bool isWrittenInFragments(const std::string& name);
// Copies such a video into a plain one with a single index. Nothing is encoded anew.
void joinFragments(const std::filesystem::path& fragmented, const VideoFile& plain);

// Writes a video file. One thread at a time.
class VideoEncoder {
public:
    // Creates or replaces the file. The sound, if any, comes from `soundFile`, which may be empty.
    VideoEncoder(const VideoFile& file, double frameRate, const std::filesystem::path& soundFile);
    ~VideoEncoder();

    // `time` is the frame's time in its source, and the video starts at the first one. The first picture
    // also sets the size, where an odd side grows by a pixel; other sizes are scaled to it.
    // A silent time-lapse or high-speed film plays at 25 frames a second.
    void write(const VideoPicture& picture, Time time);

    // Finishes the file. It stays empty if it got no picture.
    void close();

    std::uint64_t bytesWritten() const;

private:
    class Writer;
    std::unique_ptr<Writer> writer_;
};

}  // namespace blobscope
