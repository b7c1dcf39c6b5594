#pragma once

#include "media/demuxer.hpp"
#include "media/ffmpeg.hpp"

namespace blobscope {

// Packets in, frames out. It skips what it cannot decode. One thread at a time.
class Decoder {
public:
    enum class Threads {
        none,
        withinFrames,  // adds no delay
        acrossFrames   // fastest, and a frame late for each thread
    };

    Decoder(const AVCodecParameters& parameters, Threads threads, const std::string& sourceName);

    // Null drains the decoder. Take all frames before the next packet.
    void send(const AVPacket* packet);

    // False if it needs another packet, or is drained. Throws an Error for a picture past the size limit.
    bool receive(AVFrame& frame);

    // The next frame from the demuxer's packets. False at their end.
    bool pull(Demuxer& demuxer, AVFrame& frame);

    // Forgets what it was sent, for a seek. With `awaitKey`, pull() skips packets up to a key frame.
    void reset(bool awaitKey);

    // Whether it was sent the end.
    bool draining() const { return draining_; }

    // Whether anything failed to decode.
    bool sawDamage() const { return sawDamage_ || findings_.concealed; }

private:
    static int allocate(AVCodecContext* codec, AVFrame* frame, int flags);

    av::DecoderFindings findings_;
    av::Handle<AVCodecContext> codec_;
    av::Handle<AVPacket> packet_ = av::newPacket();
    bool draining_ = false;
    bool awaitingKey_ = false;
    bool sawDamage_ = false;
};

}  // namespace blobscope
