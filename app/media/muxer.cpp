#include "media/muxer.hpp"

#include "core/error.hpp"

namespace blobscope {

void Muxer::Close::operator()(AVFormatContext* format) const {
    avio_closep(&format->pb);
    avformat_free_context(format);
}

Muxer::Muxer(const std::filesystem::path& path, const char* formatName)
    : failure_("cannot write " + path.string()) {
    av::silenceLog();
    AVFormatContext* format = nullptr;
    av::check(avformat_alloc_output_context2(&format, nullptr, formatName, av::urlOf(path).c_str()),
              failure_);
    format_.reset(format);
    av::check(avio_open(&format->pb, format->url, AVIO_FLAG_WRITE), failure_);
}

int Muxer::addStream(AVCodecContext& encoder, av::Options options) {
    if ((format_->oformat->flags & AVFMT_GLOBALHEADER) != 0) encoder.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    av::check(avcodec_open2(&encoder, nullptr, options.get()), failure_);
    AVStream* stream = avformat_new_stream(format_.get(), nullptr);
    if (!stream) throw std::bad_alloc();
    av::check(avcodec_parameters_from_context(stream->codecpar, &encoder), failure_);
    stream->time_base = encoder.time_base;
    stream->avg_frame_rate = encoder.framerate;
    return stream->index;
}

void Muxer::start() {
    av::check(avformat_write_header(format_.get(), nullptr), failure_);
}

void Muxer::encode(int stream, AVCodecContext& encoder, const AVFrame* frame) {
    av::check(avcodec_send_frame(&encoder, frame), failure_);
    while (true) {
        const int result = avcodec_receive_packet(&encoder, packet_.get());
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) break;
        av::check(result, failure_);
        // Without a duration, players leave out the last picture.
        if (encoder.codec_type == AVMEDIA_TYPE_VIDEO) {
            packet_->duration = av_rescale_q(1, av_inv_q(encoder.framerate), encoder.time_base);
        }
        packet_->stream_index = stream;
        av_packet_rescale_ts(packet_.get(), encoder.time_base, format_->streams[stream]->time_base);
        bytesWritten_ += packet_->size;
        av::check(av_interleaved_write_frame(format_.get(), packet_.get()), failure_);
    }
}

void Muxer::finish() {
    av::check(av_write_trailer(format_.get()), failure_);
    av::check(avio_closep(&format_->pb), failure_);
}

av::Handle<AVCodecContext> newEncoder(AVCodecID codec) {
    av::silenceLog();
    const AVCodec* encoder = avcodec_find_encoder(codec);
    if (!encoder) {
        throw Error("this system's FFmpeg cannot write {}; choose another file ending",
                    avcodec_get_name(codec));
    }
    av::Handle<AVCodecContext> context(avcodec_alloc_context3(encoder));
    if (!context) throw std::bad_alloc();
    return context;
}

}  // namespace blobscope
