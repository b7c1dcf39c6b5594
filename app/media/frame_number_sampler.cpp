#include <algorithm>
#include <cmath>

#include "media/sampling.hpp"
#include "media/video_sampler.hpp"

namespace blobscope {
namespace {

// How many frames decode in about a fifth of a second on two cores.
std::int64_t affordableFrames(Size size) {
    constexpr std::size_t pixelBudget = 100'000'000;
    constexpr std::size_t leastCost = 16'384;  // pixels: a tiny frame is not free
    return static_cast<std::int64_t>(pixelBudget / std::max(size.area(), leastCost));
}

class FrameNumberSampler : VideoSampler {
public:
    using VideoSampler::VideoSampler;

    std::optional<std::vector<Frame>> run() {
        // Near the limit the packets decide, since containers differ in their estimates.
        const std::int64_t affordable = affordableFrames(info_.size);
        const bool plainlyLong = info_.frameCount.value_or(0) > 2 * affordable;
        if (endsWithin(plainlyLong ? 1 : affordable)) return onlyKeys_ ? pickByReading() : decodeWhole();
        if (!onlyKeys_) return std::nullopt;
        if (auto frames = pickBySeeking()) return frames;
        restart();
        while (onlyKeys_) {
            if (!readPacket()) return pickByReading();
        }
        return std::nullopt;
    }

private:
    std::vector<std::int64_t> numbersAmong(std::int64_t count) const {
        return spreadOver(count, sampleCount(info_.size));
    }

    bool readPacket() {
        while (demuxer_->read(*packet_)) {
            onlyKeys_ = onlyKeys_ && (packet_->flags & AV_PKT_FLAG_KEY) != 0;
            if ((packet_->flags & AV_PKT_FLAG_DISCARD) != 0) continue;
            if (packetsRead_++ == 0) firstStamp_ = packet_->pts;
            return true;
        }
        return false;
    }

    bool endsWithin(std::int64_t packets) {
        while (packetsRead_ <= packets) {
            if (!readPacket()) return true;
        }
        return false;
    }

    void restart() {
        demuxer_ = demuxer_->reopen();
        decoder_.reset(false);
        samples_.clear();
        packetsRead_ = 0;
    }

    std::vector<Frame> decodeWhole() {
        // In a few formats a packet is not always a frame, and then the first pass tells the true count.
        const std::int64_t packets = packetsRead_;
        if (const std::int64_t frames = decodeExpecting(packets); frames != packets) decodeExpecting(frames);
        return std::move(samples_);
    }

    // Gives the number of frames that there were.
    std::int64_t decodeExpecting(std::int64_t count) {
        const std::vector<std::int64_t> wanted = numbersAmong(count);
        restart();
        std::int64_t number = 0;
        for (; decoder_.pull(*demuxer_, *picture_); ++number) {
            if (std::ranges::binary_search(wanted, number)) keepPicture(number);
        }
        return number;
    }

    std::vector<Frame> pickByReading() {
        const std::vector<std::int64_t> wanted = numbersAmong(packetsRead_);
        restart();
        for (const std::int64_t number : wanted) {
            if (!endsWithin(number)) pick(number);
        }
        return finishPicking();
    }

    // Numbers the frames by their stamps, which spares reading a long file twice.
    std::optional<std::vector<Frame>> pickBySeeking() {
        if (!info_.frameCount || !demuxer_->hasTimestamps() || firstStamp_ == AV_NOPTS_VALUE)
            return std::nullopt;
        if (!seekBefore(*info_.frameCount - 1)) return std::nullopt;
        std::int64_t last = -1;
        while (const auto number = readNumberedKey()) last = std::max(last, *number);
        if (last < 0) return std::nullopt;

        std::int64_t reached = -1;
        for (const std::int64_t wanted : numbersAmong(last + 1)) {
            if (reached >= wanted) continue;
            if (!seekBefore(wanted)) return std::nullopt;
            std::optional<std::int64_t> number = readNumberedKey();
            while (number && *number < wanted) number = readNumberedKey();
            if (!number) return std::nullopt;
            reached = *number;
            pick(reached);
        }
        return finishPicking();
    }

    bool seekBefore(std::int64_t number) {
        const Time time =
            fromSeconds(static_cast<double>(std::max<std::int64_t>(number - 1, 0)) / info_.frameRate);
        return demuxer_->seek(firstStamp_ + av::toStamp(time, demuxer_->stream().time_base));
    }

    std::optional<std::int64_t> readNumberedKey() {
        if (!readPacket() || !onlyKeys_ || packet_->pts == AV_NOPTS_VALUE) return std::nullopt;
        const Time time = av::toTime(packet_->pts - firstStamp_, demuxer_->stream().time_base);
        return std::llround(toSeconds(time) * info_.frameRate);
    }

    // Decodes the packet that was just read.
    void pick(std::int64_t number) {
        packet_->pts = number;
        decode(packet_.get());
    }

    std::vector<Frame> finishPicking() {
        decode(nullptr);
        return std::move(samples_);
    }

    void decode(const AVPacket* packet) {
        decoder_.send(packet);
        while (decoder_.receive(*picture_)) keepPicture(picture_->pts);
    }

    std::int64_t packetsRead_ = 0;
    std::int64_t firstStamp_ = AV_NOPTS_VALUE;
    bool onlyKeys_ = true;  // so far
};

}  // namespace

std::optional<std::vector<Frame>> sampleByNumber(const Demuxer& demuxer, const SourceInfo& info) {
    return FrameNumberSampler(demuxer, info).run();
}

}  // namespace blobscope
