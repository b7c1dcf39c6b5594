#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "media/ffmpeg.hpp"
#include "media/tiff_file.hpp"

// From the pages of a TIFF to pictures. Any thread may call these.
namespace blobscope {

// What makes one frame.
struct TiffImage {
    std::vector<TiffPage> slices;  // in depth; at least one
    std::optional<int> sample;     // only this one of each pixel, as grey
    bool hasSetRange = true;
};

// How values become luma. One serves a whole source, or its brightness would flicker.
struct TiffScale {
    // For pages without a set range.
    float black = 0;
    float white = 1;
    bool darkSubjects = false;  // a pixel is then the darkest of its slices, and else the brightest
};

// Passes over the pages that cannot be read.
TiffScale chooseTiffScale(std::span<const TiffImage> images, const std::stop_token& stop);

av::Handle<AVFrame> readTiffImage(const TiffImage& image, const TiffScale& scale);

}  // namespace blobscope
