#include "media/muxer.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "core/error.hpp"

namespace blobscope {

void Muxer::Close::operator()(AVFormatContext* format) const {
    avio_closep(&format->pb);
    avformat_free_context(format);
}

Muxer::Muxer(const std::filesystem::path& path, const std::string& name, const char* formatName)
    : failure_("cannot write " + name) {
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
    // Each format takes the options that it knows. MP4 needs the delayed index to start its sound in step.
    av::Options options{{"flush_packets", "1"},
                        {"movflags", "delay_moov+default_base_moof"},
                        {"frag_duration", "1000000"},
                        {"cluster_time_limit", "1000"}};
    av::check(avformat_write_header(format_.get(), options.get()), failure_);
}

void Muxer::copyFrom(const std::filesystem::path& path) {
    AVFormatContext* input = nullptr;
    av::check(avformat_open_input(&input, av::urlOf(path).c_str(), nullptr, nullptr), failure_);
    const std::unique_ptr<AVFormatContext*, void (*)(AVFormatContext**)> closer(&input, avformat_close_input);
    av::check(avformat_find_stream_info(input, nullptr), failure_);
    for (const AVStream* original : std::span(input->streams, input->nb_streams)) {
        AVStream* stream = avformat_new_stream(format_.get(), nullptr);
        if (!stream) throw std::bad_alloc();
        av::check(avcodec_parameters_copy(stream->codecpar, original->codecpar), failure_);
        stream->time_base = original->time_base;
        stream->sample_aspect_ratio = original->sample_aspect_ratio;
    }
    av::check(avformat_write_header(format_.get(), nullptr), failure_);
    for (int result = 0; (result = av_read_frame(input, packet_.get())) != AVERROR_EOF;) {
        av::check(result, failure_);
        const int stream = packet_->stream_index;
        // Pictures from fragments have no duration. Only the last one's counts, and it lasts to the end.
        // MP4 refuses one beyond 31 bits, which the end of a video of seven hours would be from its start.
        if (packet_->duration == 0) {
            packet_->duration = std::min<std::int64_t>(input->streams[stream]->duration - packet_->dts,
                                                       std::numeric_limits<std::int32_t>::max());
        }
        av_packet_rescale_ts(packet_.get(), input->streams[stream]->time_base,
                             format_->streams[stream]->time_base);
        av::check(av_interleaved_write_frame(format_.get(), packet_.get()), failure_);
    }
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
