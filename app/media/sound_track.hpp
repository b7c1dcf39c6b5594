#pragma once

#include <memory>
#include <tuple>

#include "media/decoder.hpp"
#include "media/muxer.hpp"

namespace blobscope {

// Carries the sound of a video file into another, in step with the pictures. It is encoded anew, which
// suits every source and cuts at the exact sample.
class SoundTrack {
public:
    // Null if the file has no sound that can be decoded. `start` counts from the file's first picture.
    static std::unique_ptr<SoundTrack> open(const std::filesystem::path& file, Time start, Muxer& muxer,
                                            AVCodecID codec);

    SoundTrack(std::unique_ptr<Demuxer> input, Time origin, Muxer& muxer, AVCodecID codec);

    // Times count from `start`.
    void writeUntil(Time time);
    void finish(Time end);

private:
    bool feedResampler();
    void encode(int samples);

    std::unique_ptr<Demuxer> input_;
    Time origin_;  // the stamp in the file at which the output starts
    Muxer& muxer_;
    Decoder decoder_;
    av::Handle<AVFrame> decoded_ = av::newFrame();
    av::Handle<SwrContext> resampler_;
    std::tuple<int, int, int> inputShape_;  // the resampler's: format, rate and channels
    av::Handle<AVCodecContext> encoder_;
    int stream_ = 0;
    std::int64_t written_ = 0;  // samples
};

}  // namespace blobscope
