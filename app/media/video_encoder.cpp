#include "media/video_encoder.hpp"

extern "C" {
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

#include "core/error.hpp"
#include "core/files.hpp"
#include "media/muxer.hpp"
#include "media/sound_track.hpp"

namespace blobscope {

struct VideoContainer {
    std::string_view ending;
    const char* formatName;
    AVCodecID video = AV_CODEC_ID_H264;
    AVCodecID sound = AV_CODEC_ID_AAC;
    AVRational tick = {1, 90000};
};

namespace {

const VideoContainer& containerFor(const std::filesystem::path& path) {
    static constexpr std::array<VideoContainer, 5> containers{{
        {".mp4", "mp4"},
        {".m4v", "mp4"},
        {".mov", "mov"},
        {".mkv", "matroska", AV_CODEC_ID_H264, AV_CODEC_ID_AAC, {1, 1000}},
        {".webm", "webm", AV_CODEC_ID_VP9, AV_CODEC_ID_OPUS, {1, 1000}},
    }};
    const auto* found = std::ranges::find(containers, endingOf(path), &VideoContainer::ending);
    if (found == containers.end()) {
        throw UsageError("{} names no video format; end it in .mp4, .m4v, .mov, .mkv or .webm",
                         path.string());
    }
    return *found;
}

// Frames a second. A time-lapse or a high-speed film is of no use in a player at its own pace.
constexpr double slowestPlayableRate = 0.9;
constexpr double fastestPlayableRate = 280;
constexpr double retimedRate = 25;

bool isPlayable(double frameRate) {
    return frameRate >= slowestPlayableRate && frameRate <= fastestPlayableRate;
}

av::Options qualityOptions(AVCodecID codec) {
    if (codec == AV_CODEC_ID_H264) return {{"crf", "18"}, {"preset", "veryfast"}};
    return {{"crf", "24"}, {"b", "0"}, {"deadline", "realtime"}, {"cpu-used", "6"}, {"row-mt", "1"}};
}

// Fills the column and the row that were added to an odd size. Chroma is rounded up and covers them.
void repeatLumaEdges(AVFrame& frame, Size filled) {
    const auto row = [&](int y) {
        return frame.data[0] + static_cast<std::ptrdiff_t>(y) * frame.linesize[0];
    };
    if (filled.width < frame.width) {
        for (int y = 0; y < filled.height; ++y) row(y)[filled.width] = row(y)[filled.width - 1];
    }
    if (filled.height < frame.height) std::memcpy(row(filled.height), row(filled.height - 1), frame.width);
}

}  // namespace

class VideoEncoder::Writer {
public:
    Writer(const VideoFile& file, double frameRate, std::filesystem::path soundFile)
        : name_(file.name),
          soundFile_(std::move(soundFile)),
          container_(containerFor(name_)),
          statesPlayableRate_(isPlayable(frameRate)),
          encoder_(newEncoder(container_.video)),
          muxer_(file.path, name_, container_.formatName) {
        encoder_->framerate = av_d2q(statesPlayableRate_ ? frameRate : retimedRate, 100'000);
    }

    void write(const VideoPicture& picture, Time time) {
        if (!frame_) start(picture.size, time);
        convert(picture);
        played_ += playedLengthOf(time - std::exchange(lastTime_, time));
        // Frames closer than a tick must still have rising stamps.
        frame_->pts = std::max(av::toStamp(played_, container_.tick), frame_->pts + 1);
        muxer_.encode(stream_, *encoder_, frame_.get());
        if (sound_) sound_->writeUntil(played_);
    }

    void close() {
        if (!frame_) return;
        muxer_.encode(stream_, *encoder_, nullptr);
        if (sound_) {
            sound_->finish(av::toTime(frame_->pts, container_.tick) +
                           av::toTime(1, av_inv_q(encoder_->framerate)));
        }
        muxer_.finish();
    }

    std::uint64_t bytesWritten() const { return muxer_.bytesWritten(); }

private:
    // A variable-rate video may state any rate, so its stamps have to agree. Sound sets the pace itself.
    Time playedLengthOf(Time step) const {
        const bool keepsPace =
            statesPlayableRate_ || sound_ || step <= Time{} || isPlayable(1 / toSeconds(step));
        return keepsPace ? step : fromSeconds(1 / retimedRate);
    }

    void start(Size size, Time time) {
        size_ = size;
        lastTime_ = time;
        // Players expect 4:2:0, which has no odd sizes.
        encoder_->pix_fmt = AV_PIX_FMT_YUV420P;
        encoder_->width = size.width + size.width % 2;
        encoder_->height = size.height + size.height % 2;
        encoder_->color_range = AVCOL_RANGE_MPEG;
        encoder_->colorspace = AVCOL_SPC_BT709;
        encoder_->color_primaries = AVCOL_PRI_BT709;
        encoder_->color_trc = AVCOL_TRC_BT709;
        encoder_->time_base = container_.tick;
        encoder_->max_b_frames = 0;  // with them, MP4 gets the length of a variable-rate video wrong
        encoder_->thread_count = 0;
        stream_ = muxer_.addStream(*encoder_, qualityOptions(container_.video));
        if (!soundFile_.empty()) sound_ = SoundTrack::open(soundFile_, time, muxer_, container_.sound);
        muxer_.start();
        frame_ = av::newPicture(encoder_->pix_fmt, {encoder_->width, encoder_->height});
        frame_->pts = -1;
    }

    void convert(const VideoPicture& picture) {
        const std::string failure = "cannot convert a picture for " + name_;
        const bool rgba = picture.format == VideoPicture::Format::rgba;
        // The quick way takes pixels in pairs, and would read past the end of an odd row.
        const int flags = SWS_BILINEAR | (picture.size.width % 2 == 1 ? SWS_FULL_CHR_H_INP : 0);
        scaler_.reset(sws_getCachedContext(scaler_.release(), picture.size.width, picture.size.height,
                                           rgba ? AV_PIX_FMT_RGBA : AV_PIX_FMT_NV12, size_.width,
                                           size_.height, encoder_->pix_fmt, flags, nullptr, nullptr,
                                           nullptr));
        if (!scaler_) throw Error("{}", failure);
        const int* bt709 = sws_getCoefficients(SWS_CS_ITU709);
        sws_setColorspaceDetails(scaler_.get(), bt709, 0, bt709, 0, 0, 1 << 16, 1 << 16);

        av::check(av_frame_make_writable(frame_.get()), failure);
        const std::array<const std::uint8_t*, 4> planes{picture.planes[0], picture.planes[1]};
        const std::array<int, 4> strides{picture.strides[0], picture.strides[1]};
        av::check(sws_scale(scaler_.get(), planes.data(), strides.data(), 0, picture.size.height,
                            frame_->data, frame_->linesize),
                  failure);
        repeatLumaEdges(*frame_, size_);
    }

    std::string name_;
    std::filesystem::path soundFile_;
    const VideoContainer& container_;
    bool statesPlayableRate_;
    av::Handle<AVCodecContext> encoder_;
    Muxer muxer_;
    std::unique_ptr<SoundTrack> sound_;
    av::Handle<SwsContext> scaler_;
    av::Handle<AVFrame> frame_;  // null until the first picture
    int stream_ = 0;
    Size size_;
    Time lastTime_{};  // in the source
    Time played_{};    // the same frame's time in the video
};

void checkVideoEnding(const std::filesystem::path& path) {
    containerFor(path);
}

bool isWrittenInFragments(const std::string& name) {
    const std::string_view format = containerFor(name).formatName;
    return format == "mp4" || format == "mov";
}

void joinFragments(const std::filesystem::path& fragmented, const VideoFile& plain) {
    Muxer muxer(plain.path, plain.name, containerFor(plain.name).formatName);
    muxer.copyFrom(fragmented);
    muxer.finish();
}

VideoEncoder::VideoEncoder(const VideoFile& file, double frameRate, const std::filesystem::path& soundFile)
    : writer_(std::make_unique<Writer>(file, frameRate, soundFile)) {}

VideoEncoder::~VideoEncoder() = default;

void VideoEncoder::write(const VideoPicture& picture, Time time) {
    writer_->write(picture, time);
}

void VideoEncoder::close() {
    writer_->close();
}

std::uint64_t VideoEncoder::bytesWritten() const {
    return writer_->bytesWritten();
}

}  // namespace blobscope
