#include <algorithm>
#include <cmath>
#include <deque>

#include "media/sampling.hpp"
#include "media/video_sampler.hpp"

namespace blobscope {
namespace {

// Finds a key frame for each equal part of the video, where there is one. If they lie further apart, each
// stands in for the parts up to the next, and the frames that follow it give their samples.
class KeyFrameSampler : VideoSampler {
public:
    using VideoSampler::VideoSampler;

    std::vector<Frame> run() {
        if (!findKeysBySeeking()) findKeysByReading();
        if (framesIn(length_) > 4 * parts_) decoder_.skipUnreferencedFrames();
        for (std::size_t i = 0; i < keys_.size(); ++i) {
            const bool last = i + 1 == keys_.size();
            planFrom(keys_[i].time, last ? length_ : keys_[i + 1].time, length_ / (last ? 8 : 4));
            decodeFrom(keys_[i]);
        }
        decode(nullptr);
        return std::move(samples_);
    }

private:
    struct Key {
        Time time;
        std::optional<Time> seekTo;  // none where reading on comes to it
    };

    double framesIn(Time span) const { return toSeconds(span) * info_.frameRate; }

    // Reads a packet and stamps it with its time since the start, by counting if the file has no stamps.
    std::optional<Time> readPacket() {
        if (!demuxer_->read(*packet_)) return std::nullopt;
        const std::int64_t stamp = packet_->pts != AV_NOPTS_VALUE ? packet_->pts : packet_->dts;
        if (!origin_) {
            packetTime_ = fromSeconds(static_cast<double>(packetsRead_++) / info_.frameRate);
        } else if (stamp != AV_NOPTS_VALUE) {
            packetTime_ = av::toTime(stamp, demuxer_->stream().time_base) - *origin_;
        }
        packet_->pts = packetTime_.count();
        return packetTime_;
    }

    bool atKey() const { return (packet_->flags & AV_PKT_FLAG_KEY) != 0; }

    std::optional<Time> readKey(Time notBefore = Time::min()) {
        std::optional<Time> time = readPacket();
        while (time && (!atKey() || *time < notBefore)) time = readPacket();
        return time;
    }

    bool seek(Time time) {
        return origin_ && demuxer_->seek(av::toStamp(*origin_ + time, demuxer_->stream().time_base));
    }

    void addKey(Key key) {
        const auto partAt = [&](Time time) {
            return std::clamp<std::int64_t>(time / (length_ / parts_), 0, parts_ - 1);
        };
        if (keys_.empty() || partAt(key.time) > partAt(keys_.back().time)) keys_.push_back(key);
    }

    bool findKeysBySeeking() {
        if (!info_.duration || info_.duration->count() < parts_ || !demuxer_->hasTimestamps()) return false;
        length_ = *info_.duration;
        origin_ = demuxer_->startTime();
        // A format without an index lands between key frames, so the first is only found from the start.
        if (const auto first = readKey()) addKey({*first});
        for (const std::int64_t place : spreadOver(length_.count(), parts_)) {
            if (!seek(Time(place))) continue;
            if (const auto key = readKey()) addKey({*key, Time(place)});
        }
        demuxer_ = demuxer_->reopen();
        return true;
    }

    void findKeysByReading() {
        std::vector<Time> times;
        while (const auto time = readKey()) times.push_back(*time);
        length_ = std::max(fromSeconds(static_cast<double>(packetsRead_) / info_.frameRate), Time(parts_));
        for (const Time time : times) addKey({time});
        demuxer_ = demuxer_->reopen();
        packetsRead_ = 0;
    }

    // A small video is sampled evenly. Of a large one only a tenth is decoded, unless that leaves too wide a
    // gap.
    void planFrom(Time key, Time next, Time widestGap) {
        constexpr double cheapPixels = 150e6;
        const double share =
            std::max(0.1, cheapPixels / (framesIn(length_) * static_cast<double>(info_.size.area())));
        key = std::max(key, Time(0));
        const Time span = std::max(next - key, Time(0));
        const std::int64_t count = std::max<std::int64_t>(span / (length_ / parts_), 1);
        const Time affordable =
            std::max(fromSeconds(toSeconds(span) * std::min(share, 1.0)), span - widestGap);
        const Time step = std::min(span / count, affordable / std::max<std::int64_t>(count - 1, 1));
        for (std::int64_t i = 0; i < count; ++i) wanted_.push_back(key + i * step);
    }

    void decodeFrom(const Key& key) {
        const Time until = wanted_.back();
        if (key.seekTo && !seek(*key.seekTo)) return;
        for (auto time = readKey(key.time); time; time = readPacket()) {
            // What is shown before the key frame needs frames that were not decoded.
            if (*time >= key.time) decode(packet_.get());
            if (*time >= until) break;
        }
    }

    void decode(const AVPacket* packet) {
        decoder_.send(packet);
        while (decoder_.receive(*picture_)) {
            const Time time(picture_->pts);
            if (wanted_.empty() || time < wanted_.front()) continue;
            while (!wanted_.empty() && wanted_.front() <= time) wanted_.pop_front();
            keepPicture(std::llround(framesIn(time)));
        }
    }

    int parts_ = sampleCount(info_.size);
    std::optional<Time> origin_;  // none if the file has no stamps
    std::int64_t packetsRead_ = 0;
    Time packetTime_{};
    Time length_{};
    std::vector<Key> keys_;
    std::deque<Time> wanted_;
};

}  // namespace

std::vector<Frame> sampleByKeyFrames(const Demuxer& demuxer, const SourceInfo& info) {
    return KeyFrameSampler(demuxer, info).run();
}

}  // namespace blobscope
