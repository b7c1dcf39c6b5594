#include "media/sound_track.hpp"

extern "C" {
#include <libavutil/opt.h>
#include <libswresample/swresample.h>
}

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace blobscope {
namespace {

constexpr int soundRate = 48000;
const std::string soundFailure = "cannot convert the source's sound";

av::Handle<SwrContext> newResampler(AVFrame& input, AVCodecContext& output, std::int64_t firstSample) {
    SwrContext* created = nullptr;
    av::check(swr_alloc_set_opts2(&created, &output.ch_layout, output.sample_fmt, output.sample_rate,
                                  &input.ch_layout, static_cast<AVSampleFormat>(input.format),
                                  input.sample_rate, 0, nullptr),
              soundFailure);
    av::Handle<SwrContext> resampler(created);
    // It trims and pads by the stamps, at the start and across gaps.
    av_opt_set_double(created, "async", 1, 0);
    av_opt_set_double(created, "min_hard_comp", 0.02, 0);
    av_opt_set_int(created, "first_pts", av_rescale(firstSample, input.sample_rate, soundRate), 0);
    av::check(swr_init(created), soundFailure);
    return resampler;
}

}  // namespace

std::unique_ptr<SoundTrack> SoundTrack::open(const std::filesystem::path& file, Time start, Muxer& muxer,
                                             AVCodecID codec) {
    std::unique_ptr<Demuxer> input;
    try {
        input = std::make_unique<Demuxer>(locateFile(file), std::stop_token());
    } catch (const Error&) {
        return nullptr;  // a folder of images, say
    }
    const Time origin = input->startTime() + start;
    if (!input->selectSound() || !avcodec_find_decoder(input->stream().codecpar->codec_id)) return nullptr;

    constexpr std::chrono::seconds runUp(1);
    if (start > runUp) input->seek(av::toStamp(origin - runUp, input->stream().time_base));
    return std::make_unique<SoundTrack>(std::move(input), origin, muxer, codec);
}

SoundTrack::SoundTrack(std::unique_ptr<Demuxer> input, Time origin, Muxer& muxer, AVCodecID codec)
    : input_(std::move(input)),
      origin_(origin),
      muxer_(muxer),
      decoder_(*input_->stream().codecpar, Decoder::Threads::none, input_->location().name),
      encoder_(newEncoder(codec)) {
    av_channel_layout_default(&encoder_->ch_layout,
                              std::clamp(input_->stream().codecpar->ch_layout.nb_channels, 1, 2));
    encoder_->sample_fmt = codec == AV_CODEC_ID_OPUS ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
    encoder_->sample_rate = soundRate;
    encoder_->time_base = {1, soundRate};
    encoder_->bit_rate = 96'000L * encoder_->ch_layout.nb_channels;
    stream_ = muxer_.addStream(*encoder_, {{"aac_coder", "fast"}});
}

bool SoundTrack::feedResampler() {
    if (!decoder_.pull(*input_, *decoded_)) return false;
    const std::tuple shape(decoded_->format, decoded_->sample_rate, decoded_->ch_layout.nb_channels);
    if (!resampler_ || shape != inputShape_) resampler_ = newResampler(*decoded_, *encoder_, written_);
    inputShape_ = shape;

    if (const std::int64_t stamp = decoded_->best_effort_timestamp; stamp != AV_NOPTS_VALUE) {
        const Time time = av::toTime(stamp, input_->stream().time_base) - origin_;
        swr_next_pts(resampler_.get(), av::toStamp(time, {1, soundRate}) * decoded_->sample_rate);
    }
    av::check(swr_convert(resampler_.get(), nullptr, 0,
                          const_cast<const std::uint8_t**>(decoded_->extended_data), decoded_->nb_samples),
              soundFailure);
    return true;
}

// Where the source has run out, it writes silence.
void SoundTrack::encode(int samples) {
    const av::Handle<AVFrame> frame = av::newFrame();
    frame->format = encoder_->sample_fmt;
    frame->nb_samples = samples;
    av::check(av_channel_layout_copy(&frame->ch_layout, &encoder_->ch_layout), soundFailure);
    av::check(av_frame_get_buffer(frame.get(), 0), soundFailure);
    const int channels = frame->ch_layout.nb_channels;
    av_samples_set_silence(frame->data, 0, samples, channels, encoder_->sample_fmt);

    const bool planar = av_sample_fmt_is_planar(encoder_->sample_fmt) != 0;
    int filled = 0;
    do {
        if (!resampler_) continue;
        const std::size_t offset = filled * sizeof(float) * (planar ? 1 : channels);
        std::array planes{frame->data[0] + offset, frame->data[planar ? channels - 1 : 0] + offset};
        // No input at all, rather than an empty one, would tell the resampler that the sound has ended.
        std::array<const std::uint8_t*, AV_NUM_DATA_POINTERS * 8> nothing{};
        const int count = swr_convert(resampler_.get(), planes.data(), samples - filled, nothing.data(), 0);
        av::check(count, soundFailure);
        filled += count;
    } while (filled < samples && feedResampler());

    frame->pts = written_;
    written_ += samples;
    muxer_.encode(stream_, *encoder_, frame.get());
}

void SoundTrack::writeUntil(Time time) {
    while (written_ + encoder_->frame_size <= av::toStamp(time, encoder_->time_base))
        encode(encoder_->frame_size);
}

void SoundTrack::finish(Time end) {
    writeUntil(end);
    const std::int64_t rest = av::toStamp(end, encoder_->time_base) - written_;
    if (rest > 0) encode(static_cast<int>(rest));
    muxer_.encode(stream_, *encoder_, nullptr);
}

}  // namespace blobscope
