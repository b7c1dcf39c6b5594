#pragma once

#include "core/frame.hpp"
#include "media/ffmpeg.hpp"

namespace blobscope {

// Turns a decoded picture of any pixel format into a Frame. One thread at a time.
class FrameConverter {
public:
    // The caller sets the index and the time. A grey picture has no colour to give.
    Frame convert(const AVFrame& picture, const FrameAllocator& allocate, bool color);

private:
    const AVFrame& unpack(const AVFrame& picture);

    av::Handle<SwsContext> unpacker_;
    av::Handle<AVFrame> unpacked_;
};

Size uprightSize(const AVFrame& picture);

}  // namespace blobscope
