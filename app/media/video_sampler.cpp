#include "media/video_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "media/decoder.hpp"
#include "media/frame_converter.hpp"
#include "media/sampling.hpp"

namespace blobscope {
namespace {

// Cuts the video into equal parts and keeps the first frame that it meets in each. It decodes key frames,
// and goes on from one only as far as is needed to leave no gap of more than two parts.
class VideoSampler {
public:
    VideoSampler(const Location& location, const SourceInfo& info, std::stop_token stop)
        : info_(info),
          stop_(std::move(stop)),
          demuxer_(std::make_unique<Demuxer>(location, stop_)),
          decoder_(*demuxer_->stream().codecpar, Decoder::Threads::acrossFrames, info.name),
          parts_(sampleCount(info.size)) {}

    std::vector<Frame> run() {
        if (!findKeysBySeeking()) findKeysByReading();
        if (toSeconds(length_ / parts_) * info_.frameRate >= 4) decoder_.skipUnreferencedFrames();
        for (std::size_t i = 0; i < keys_.size(); ++i) {
            decodeFrom(keys_[i], (i + 1 < keys_.size() ? keys_[i + 1].time : length_) - length_ / parts_);
        }
        decode(nullptr);
        return std::move(frames_);
    }

private:
    struct Key {
        Time time;
        Time foundFrom;  // where to seek to come to it
    };

    // Reads a packet and stamps it with its time since the start, by counting if the file has no stamps.
    std::optional<Time> readPacket() {
        if (!demuxer_->read(*packet_)) return std::nullopt;
        const std::int64_t stamp = packet_->pts != AV_NOPTS_VALUE ? packet_->pts : packet_->dts;
        Time time = fromSeconds(static_cast<double>(packetsRead_++) / info_.frameRate);
        if (seeking_)
            time = stamp == AV_NOPTS_VALUE ? lastTime_
                                           : av::toTime(stamp, demuxer_->stream().time_base) - origin_;
        packet_->pts = time.count();
        lastTime_ = time;
        return time;
    }

    bool atKey() const { return (packet_->flags & AV_PKT_FLAG_KEY) != 0; }

    std::optional<Time> readKey(Time notBefore) {
        std::optional<Time> time = readPacket();
        while (time && (!atKey() || *time < notBefore)) time = readPacket();
        return time;
    }

    bool seek(Time time) { return demuxer_->seek(av::toStamp(origin_ + time, demuxer_->stream().time_base)); }

    std::int64_t partAt(Time time) const {
        return std::clamp<std::int64_t>(time / (length_ / parts_), 0, parts_ - 1);
    }

    void addKey(Key key) {
        if (keys_.empty() || partAt(key.time) > partAt(keys_.back().time)) keys_.push_back(key);
    }

    bool findKeysBySeeking() {
        const AVStream& stream = demuxer_->stream();
        if (!info_.duration || info_.duration->count() < parts_ || !demuxer_->hasTimestamps()) return false;
        length_ = *info_.duration;
        origin_ = av::toTime(stream.start_time == AV_NOPTS_VALUE ? 0 : stream.start_time, stream.time_base);
        // A format without an index lands between key frames, so the first one is only found from the start.
        if (const auto first = readKey(Time::min())) addKey({*first, Time::min()});
        for (const std::int64_t place : spreadOver(length_.count(), parts_)) {
            if (!seek(Time(place))) continue;
            if (const auto key = readKey(Time::min())) addKey({*key, Time(place)});
        }
        rewind();
        return true;
    }

    void findKeysByReading() {
        seeking_ = false;
        std::vector<Time> times;
        while (const auto time = readPacket()) {
            if (atKey()) times.push_back(*time);
        }
        length_ = std::max(fromSeconds(static_cast<double>(packetsRead_) / info_.frameRate), Time(parts_));
        for (const Time time : times) addKey({time, Time::min()});
        rewind();
    }

    void rewind() {
        demuxer_ = std::make_unique<Demuxer>(demuxer_->location(), stop_);
        packetsRead_ = 0;
    }

    void decodeFrom(const Key& key, Time until) {
        if (key.foundFrom != Time::min() && !seek(key.foundFrom)) return;
        if (!readKey(key.time)) return;
        decode(packet_.get());
        if (until <= key.time + length_ / parts_) return;
        for (auto time = readPacket(); time && !(seeking_ && atKey() && *time > until); time = readPacket()) {
            // What is shown before the key frame needs frames that were not decoded.
            if (*time >= key.time) decode(packet_.get());
            if (*time > until) break;
        }
    }

    void decode(AVPacket* packet) {
        if (packet) packet->flags &= ~AV_PKT_FLAG_DISCARD;
        decoder_.send(packet);
        while (decoder_.receive(*picture_)) {
            const Time time = std::max(Time(picture_->pts), Time(0));
            if (!frames_.empty() && partAt(time) <= partAt(frames_.back().time)) continue;
            av::inheritDisplayMatrix(demuxer_->stream(), *picture_);
            if (uprightSize(*picture_) != info_.size || picture_->decode_error_flags != 0) continue;
            Frame frame = converter_.convert(*picture_, allocateHostMemory, false);
            if (!frames_.empty() && frame.layout != frames_.front().layout) continue;
            frame.time = time;
            frame.index = std::llround(toSeconds(time) * info_.frameRate);
            frames_.push_back(std::move(frame));
        }
    }

    const SourceInfo& info_;
    std::stop_token stop_;
    std::unique_ptr<Demuxer> demuxer_;
    Decoder decoder_;
    FrameConverter converter_;
    av::Handle<AVPacket> packet_ = av::newPacket();
    av::Handle<AVFrame> picture_ = av::newFrame();
    int parts_;
    bool seeking_ = true;
    std::int64_t packetsRead_ = 0;
    Time lastTime_{};
    Time origin_{};
    Time length_{};
    std::vector<Key> keys_;
    std::vector<Frame> frames_;
};

}  // namespace

std::vector<Frame> sampleVideo(const Location& location, const SourceInfo& info,
                               const std::stop_token& stop) {
    try {
        return VideoSampler(location, info, stop).run();
    } catch (const Error&) {
        return {};  // reading reports it, after the frames that come before the trouble
    }
}

}  // namespace blobscope
