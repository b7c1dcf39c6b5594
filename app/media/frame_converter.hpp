#pragma once

#include "core/frame.hpp"
#include "media/backdrop.hpp"
#include "media/deinterlacer.hpp"
#include "media/ffmpeg.hpp"

namespace blobscope {

// Turns a decoded picture of any pixel format into a Frame. One thread at a time.
class FrameConverter {
public:
    // The caller sets the index and the time. A grey picture has no colour to give.
    Frame convert(const AVFrame& picture, const FrameAllocator& allocate, bool color);

    // Chooses from this picture what shows through the transparent parts of all that follow.
    void settleBackdrop(const AVFrame& picture);

private:
    // As convert(), but it leaves the transparency in `alpha_`, and does not apply it.
    Frame convertLayers(const AVFrame& picture, const FrameAllocator& allocate, bool color);
    const AVFrame& unpack(const AVFrame& picture);

    av::Handle<SwsContext> unpacker_;
    av::Handle<AVFrame> unpacked_;
    Deinterlacer deinterlacer_;
    Frame alpha_;
    int backdrop_ = neutralBackdrop;
};

Size uprightSize(const AVFrame& picture);

}  // namespace blobscope
