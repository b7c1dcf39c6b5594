#include <cmath>
#include <future>
#include <thread>

#include "media/decoder.hpp"
#include "media/frame_clock.hpp"
#include "media/frame_converter.hpp"
#include "media/openers.hpp"
#include "media/seek_index.hpp"
#include "media/video_sampler.hpp"

namespace blobscope {
namespace {

SourceInfo describeVideo(const Demuxer& demuxer, const SourceSettings& settings) {
    SourceInfo info{.name = demuxer.location().name,
                    .frameRate = demuxer.holdsImages() ? settings.imageRate.value_or(usualImageRate)
                                                       : demuxer.frameRate(),
                    .live = demuxer.live(),
                    .seekable = demuxer.seekable(),
                    .duration = demuxer.duration(),
                    .images = demuxer.holdsImages()};
    if (info.duration)
        info.frameCount = std::max(std::llround(toSeconds(*info.duration) * info.frameRate), 1LL);
    return info;
}

// A file, a pipe or a URL, through FFmpeg.
class VideoSource final : public Source {
public:
    VideoSource(const Location& location, const SourceSettings& settings, std::stop_token stop)
        : stop_(std::move(stop)),
          demuxer_(std::make_unique<Demuxer>(location, stop_)),
          info_(describeVideo(*demuxer_, settings)),
          decoder_(*demuxer_->stream().codecpar,
                   info_.live || demuxer_->holdsImages() ? Decoder::Threads::withinFrames
                                                         : Decoder::Threads::acrossFrames,
                   info_.name),
          clock_(info_.frameRate) {
        // Only a decoded frame tells the true size, and whether the source is of any use.
        if (!advance()) {
            checkRefusedSize();
            if (info_.live) reportEnd();
            throw Error("{} holds no picture that can be decoded; it is damaged or cut off", info_.name);
        }
        info_.size = uprightSize(*picture_);
        checkPictureSize(info_.size);
        converter_.settleBackdrop(*picture_);
        if (!info_.live) checkForSinglePicture();
    }

    const SourceInfo& info() const override { return info_; }

    std::optional<Frame> read(const FrameAllocator& allocate, bool color) override {
        const bool available = !delivered_ || advance();
        if (stop_.stop_requested()) return std::nullopt;
        if (!available) {
            reportEnd();
            return std::nullopt;
        }
        delivered_ = true;
        const auto convert = [&] { return converter_.convert(*picture_, allocate, color); };
        Frame frame = hasSpareCores() ? whileDecodingNext(convert) : convert();
        frame.index = index_;
        frame.time = time_;
        return frame;
    }

    void seek(std::int64_t index) override {
        if (!info_.seekable) throw Error("{} cannot be wound back or forward", info_.name);
        index = std::max<std::int64_t>(index, 0);
        seekIndex_.scanTo(index, *demuxer_);
        const std::optional<Landmark> landmark = seekIndex_.before(index);
        constexpr int worthJumping = 16;  // frames
        if (index < index_ || (landmark && landmark->index > index_ + worthJumping)) {
            if (!landmark || !jumpTo(*landmark)) rewind();
        }
        while (index_ < index && advance()) continue;
        delivered_ = false;
    }

    std::vector<Frame> sample() override {
        if (info_.singlePicture) return {converter_.convert(*picture_, allocateHostMemory, true)};
        if (!info_.seekable) return {};
        return sampleVideo(*demuxer_, info_, seekIndex_.firstStamp(), converter_);
    }

private:
    // Only for files: a pipe's next frame may be long in coming.
    bool hasSpareCores() const {
        static const bool many = std::thread::hardware_concurrency() > 4;
        return many && info_.seekable && info_.size.area() > 1'000'000;
    }

    // The decoder's threads get new packets only from this one, so they would starve while it converts.
    Frame whileDecodingNext(const std::function<Frame()>& convert) {
        std::future<Frame> frame = std::async(std::launch::async, convert);
        try {
            lookedAhead_ = lookedAhead_ || decoder_.pull(*demuxer_, *incoming_);
        } catch (const Error&) {
            failureAhead_ = std::current_exception();
        }
        return frame.get();
    }

    // Makes the next frame the current one. At the end, the last stays.
    bool advance() {
        if (failureAhead_) std::rethrow_exception(std::exchange(failureAhead_, nullptr));
        if (!std::exchange(lookedAhead_, false) && !decoder_.pull(*demuxer_, *incoming_)) return false;
        std::swap(picture_, incoming_);
        av_frame_unref(incoming_.get());
        delivered_ = false;
        ++index_;
        time_ = clock_.next(stampOf(*picture_));
        if (info_.seekable) seekIndex_.learn(*picture_, index_, time_);
        return true;
    }

    std::optional<Time> stampOf(const AVFrame& picture) const {
        // FFmpeg makes up stamps for a bare sequence of pictures, as webcams send over HTTP.
        if (info_.live && (!demuxer_->hasTimestamps() || demuxer_->holdsImages()))
            return Clock::now().time_since_epoch();
        if (demuxer_->holdsImages() || picture.best_effort_timestamp == AV_NOPTS_VALUE) return std::nullopt;
        return av::toTime(picture.best_effort_timestamp, demuxer_->stream().time_base);
    }

    void checkForSinglePicture() {
        lookedAhead_ = decoder_.pull(*demuxer_, *incoming_);
        if (lookedAhead_) return;
        info_.singlePicture = true;
        info_.frameCount = 1;
    }

    void reportEnd() const {
        const std::string& damage = demuxer_->damage();
        if (info_.live) throw SourceLost("{} has stopped sending", info_.name);
        if (damage.empty() && !decoder_.sawDamage()) return;
        throw Error("{} is damaged or cut off ({}); the {} frames that could be decoded were used",
                    info_.name, damage.empty() ? "some frames are broken" : damage, index_ + 1);
    }

    bool jumpTo(const Landmark& landmark) {
        if (landmark.index == 0) return false;
        // A format without an index may land past the frame; the landmark before it then gives a run-up.
        const std::optional<Landmark> earlier = seekIndex_.before(landmark.index - 1);
        if (!decodeUpTo(landmark.stamp, landmark.stamp) &&
            !(earlier && decodeUpTo(landmark.stamp, earlier->stamp)))
            return false;
        std::swap(picture_, incoming_);
        index_ = landmark.index;
        time_ = landmark.time;
        clock_.resumeAt(av::toTime(landmark.stamp, demuxer_->stream().time_base), time_);
        return true;
    }

    bool decodeUpTo(std::int64_t stamp, std::int64_t from) {
        lookedAhead_ = false;
        if (!demuxer_->seek(from)) return false;
        decoder_.reset(true);
        while (decoder_.pull(*demuxer_, *incoming_)) {
            if (incoming_->best_effort_timestamp >= stamp) {
                return incoming_->best_effort_timestamp == stamp && av::isKeyFrame(*incoming_);
            }
        }
        return false;
    }

    // Opening the file again reaches the first frame in every format.
    void rewind() {
        demuxer_ = demuxer_->reopen();
        decoder_.reset(false);
        clock_ = FrameClock(info_.frameRate);
        lookedAhead_ = false;
        index_ = -1;
    }

    std::stop_token stop_;
    std::unique_ptr<Demuxer> demuxer_;
    SourceInfo info_;
    Decoder decoder_;
    FrameConverter converter_;
    FrameClock clock_;
    SeekIndex seekIndex_;

    av::Handle<AVFrame> picture_ = av::newFrame();  // the current frame
    std::int64_t index_ = -1;
    Time time_{};
    bool delivered_ = false;
    av::Handle<AVFrame> incoming_ = av::newFrame();
    bool lookedAhead_ = false;  // `incoming_` holds the next frame
    std::exception_ptr failureAhead_;
};

}  // namespace

std::unique_ptr<Source> openVideo(const Location& location, const SourceSettings& settings,
                                  std::stop_token stop) {
    return std::make_unique<VideoSource>(location, settings, std::move(stop));
}

}  // namespace blobscope
