#pragma once

#include <optional>

#include "media/ffmpeg.hpp"
#include "media/orientation.hpp"

namespace blobscope {

// From the orientation tag of TIFF and EXIF, 1 to 8.
Orientation fromOrientationTag(int tag);

// What the EXIF block of a PNG or WebP picture says, which FFmpeg reads only in a JPEG.
std::optional<Orientation> exifOrientation(AVCodecID codec, const AVPacket& picture);

}  // namespace blobscope
