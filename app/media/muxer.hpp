#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "media/ffmpeg.hpp"

namespace blobscope {

// A container file being written, fed by encoders. One thread at a time.
class Muxer {
public:
    // `name` is for messages.
    Muxer(const std::filesystem::path& path, const std::string& name, const char* formatName);

    // Opens the encoder and gives it a stream, whose number it returns. Before start() only.
    int addStream(AVCodecContext& encoder, av::Options options);

    // From here on the file is written a second at a time, and so plays after a crash.
    void start();

    // In place of all the above and of encode(): takes the streams of a file in the same format.
    void copyFrom(const std::filesystem::path& path);

    // Null drains the encoder.
    void encode(int stream, AVCodecContext& encoder, const AVFrame* frame);

    void finish();

    std::uint64_t bytesWritten() const { return bytesWritten_; }

private:
    struct Close {
        void operator()(AVFormatContext* format) const;
    };

    std::string failure_;
    std::unique_ptr<AVFormatContext, Close> format_;
    av::Handle<AVPacket> packet_ = av::newPacket();
    std::uint64_t bytesWritten_ = 0;
};

// Throws an Error if FFmpeg was built without one.
av::Handle<AVCodecContext> newEncoder(AVCodecID codec);

}  // namespace blobscope
