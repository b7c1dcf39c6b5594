#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "media/tiff_reader.hpp"

namespace blobscope {

struct StoredImage {
    std::string path;
    std::optional<TiffImage> tiff;
    std::int64_t index = 0;         // a missing picture leaves a gap
    std::optional<double> seconds;  // by the stack's own clock
};

// The frames that a folder of images, or one TIFF file, holds.
struct ImageList {
    std::vector<StoredImage> images;  // at least one
    TiffScale scale;
    std::optional<double> interval;  // seconds, if a stack states it
    std::int64_t channels = 1;
    bool holdsStack = false;
    std::string damage;
    std::string gap;  // tells of the first pictures that the names leave out
    std::vector<std::string> notes;
};

// `channel` counts from 1.
ImageList listImages(const std::filesystem::path& path, std::optional<int> channel,
                     const std::stop_token& stop);

}  // namespace blobscope
