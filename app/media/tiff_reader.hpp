#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "media/ffmpeg.hpp"

// Through libtiff, since FFmpeg reads only a file's first page. Any thread may call these.
namespace blobscope {

struct TiffPage {
    std::uint64_t directory = 0;  // its offset in the file
    // ImageJ gives a stack of over 4 GB one directory, and lets the further pages follow the first.
    std::uint64_t follower = 0;
};

struct TiffPages {
    std::vector<TiffPage> pages;  // without thumbnails; at least one
    bool cutOff = false;
};

// By its first bytes.
bool isTiff(const std::filesystem::path& path);

TiffPages listTiffPages(const std::filesystem::path& path);
av::Handle<AVFrame> readTiffPage(const std::filesystem::path& path, TiffPage page);

}  // namespace blobscope
