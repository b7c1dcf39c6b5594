#pragma once

#include "media/ffmpeg.hpp"

namespace blobscope {

// Makes an interlaced picture show one moment: that of its first field. One thread at a time.
class Deinterlacer {
public:
    // Each sample must have a byte or a native 16-bit word to itself. The result lasts until the next call.
    const AVFrame& apply(const AVFrame& picture, av::FirstField first);

private:
    av::Handle<AVFrame> result_;
};

}  // namespace blobscope
