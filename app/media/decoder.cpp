#include "media/decoder.hpp"

#include "core/error.hpp"
#include "core/frame.hpp"

namespace blobscope {

Decoder::Decoder(const AVCodecParameters& parameters, Threads threads, const std::string& sourceName) {
    av::silenceLog();
    if (parameters.width > 0 && parameters.height > 0)
        checkPictureSize({parameters.width, parameters.height});
    const AVCodec* decoder = avcodec_find_decoder(parameters.codec_id);
    if (!decoder) {
        throw Error("this system's FFmpeg cannot decode {} (codec: {}); convert it to H.264", sourceName,
                    avcodec_get_name(parameters.codec_id));
    }
    codec_.reset(avcodec_alloc_context3(decoder));
    if (!codec_) throw std::bad_alloc();
    const std::string failure = "cannot decode " + sourceName;
    av::check(avcodec_parameters_to_context(codec_.get(), &parameters), failure);
    codec_->opaque = &findings_;
    codec_->get_buffer2 = allocate;
    codec_->flags |= AV_CODEC_FLAG_UNALIGNED;  // or it would crop less than the file asks for
    // Otherwise half a JPEG passes for a whole one.
    if (parameters.codec_id == AV_CODEC_ID_MJPEG) codec_->err_recognition |= AV_EF_EXPLODE;
    codec_->thread_count = threads == Threads::none ? 1 : 0;
    if (threads != Threads::acrossFrames) codec_->thread_type = FF_THREAD_SLICE;
    av::check(avcodec_open2(codec_.get(), decoder, nullptr), failure);
}

int Decoder::allocate(AVCodecContext* codec, AVFrame* frame, int flags) {
    const Size size{codec->width, codec->height};
    try {
        if (codec->codec_type == AVMEDIA_TYPE_VIDEO) checkPictureSize(size);
    } catch (const Error&) {
        // An exception cannot pass through FFmpeg, so receive() throws it again.
        static_cast<av::DecoderFindings*>(codec->opaque)->refusedSize = size;
        return AVERROR(EINVAL);
    }
    return avcodec_default_get_buffer2(codec, frame, flags);
}

void Decoder::send(const AVPacket* packet) {
    draining_ = packet == nullptr;
    if (avcodec_send_packet(codec_.get(), packet) < 0) sawDamage_ = true;
}

bool Decoder::receive(AVFrame& frame) {
    // Each thread may have a failure to report before the next good frame.
    for (int failures = 0; failures <= codec_->thread_count; ++failures) {
        const int result = avcodec_receive_frame(codec_.get(), &frame);
        if (result >= 0) {
            sawDamage_ = sawDamage_ || frame.decode_error_flags != 0;
            return true;
        }
        if (const Size refused = findings_.refusedSize; refused.area() > 0) checkPictureSize(refused);
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) break;
        sawDamage_ = true;
    }
    return false;
}

bool Decoder::pull(Demuxer& demuxer, AVFrame& frame) {
    while (!receive(frame)) {
        if (draining_) return false;
        if (!demuxer.read(*packet_)) {
            send(nullptr);
        } else if (!awaitingKey_ || (packet_->flags & AV_PKT_FLAG_KEY) != 0) {
            awaitingKey_ = false;
            send(packet_.get());
        }
    }
    demuxer.tag(frame);
    return true;
}

void Decoder::reset(bool awaitKey) {
    avcodec_flush_buffers(codec_.get());
    draining_ = false;
    awaitingKey_ = awaitKey;
}

}  // namespace blobscope
