// Goal: exactly the frames that videoSampleNumbers() names, in any encoding.
// Method: one pass over the packets counts the frames and numbers the key frames. Each sample is then decoded
// from the key frame before it. Durations and stamps never number a frame, since containers disagree on them.
#include "media/video_sampler.hpp"

#include <algorithm>
#include <limits>

#include "media/decoder.hpp"
#include "media/frame_clock.hpp"
#include "media/frame_counter.hpp"
#include "media/sampling.hpp"

namespace blobscope {
namespace {

class VideoSampler {
public:
    VideoSampler(const Demuxer& original, const SourceInfo& info, FrameConverter& converter)
        : info_(info),
          converter_(converter),
          demuxer_(original.reopen()),
          decoder_(*demuxer_->stream().codecpar, Decoder::Threads::acrossFrames, info.name) {}

    std::vector<Frame> run(std::int64_t firstStamp) {
        std::vector<Frame> samples;
        for (const std::int64_t number : videoSampleNumbers(countFrames(firstStamp), info_.size)) {
            if (!decodeUpTo(number)) continue;
            demuxer_->tag(*picture_);
            if (uprightSize(*picture_) != info_.size || picture_->decode_error_flags != 0) continue;
            Frame frame = converter_.convert(*picture_, allocateHostMemory, true);
            placeEvenly(frame, number, info_.frameRate);
            if (samples.empty() || frame.layout == samples.front().layout)
                samples.push_back(std::move(frame));
        }
        return samples;
    }

private:
    using Key = std::vector<KeyPacket>::const_iterator;

    std::int64_t countFrames(std::int64_t firstStamp) {
        FrameCounter counter(*demuxer_->stream().codecpar, firstStamp);
        while (demuxer_->read(*packet_)) counter.add(*packet_);
        std::int64_t frames = counter.frames();
        if (counter.exact() || !isSmallVideo(frames, info_.size)) {
            keys_ = counter.keys();
            const auto fails = [](const KeyPacket& a, const KeyPacket& b) { return b.stamp <= a.stamp; };
            seeksByStamp_ =
                demuxer_->hasTimestamps() && std::ranges::adjacent_find(keys_, fails) == keys_.end();
        } else {
            rewind();
            decodeUpTo(std::numeric_limits<std::int64_t>::max());
            frames = shown_ + 1;
        }
        rewind();
        return frames;
    }

    void rewind() {
        demuxer_ = demuxer_->reopen();
        decoder_.reset(false);
        nextPacket_ = 0;
        shown_ = -1;
    }

    // Leaves that frame in `picture_`.
    bool decodeUpTo(std::int64_t number) {
        const Key after = std::ranges::upper_bound(keys_, number, {}, &KeyPacket::frame);
        if (after != keys_.begin() && std::prev(after)->packet > nextPacket_ && !jumpTo(std::prev(after)))
            return false;
        while (shown_ < number && decodeNext()) ++shown_;
        return shown_ == number;
    }

    bool decodeNext() {
        while (!decoder_.receive(*picture_)) {
            if (decoder_.draining()) return false;
            if (demuxer_->read(*packet_)) {
                sendPacket();
            } else {
                decoder_.send(nullptr);
            }
        }
        return true;
    }

    // Each frame then tells which packet it came from.
    void sendPacket() {
        packet_->pts = nextPacket_++;
        decoder_.send(packet_.get());
    }

    bool jumpTo(Key key) {
        if (seeksByStamp_ && !seekPacket(key)) {
            seeksByStamp_ = false;
            rewind();
        }
        for (; !seeksByStamp_ && nextPacket_ <= key->packet; ++nextPacket_) {
            if (!demuxer_->read(*packet_)) return false;
        }
        nextPacket_ = key->packet;
        decoder_.reset(false);
        sendPacket();
        // What an open GOP shows before its key frame comes out first, if at all.
        while (decodeNext() && picture_->pts != key->packet && nextPacket_ < key->packet + maxDelay) continue;
        shown_ = key->frame;
        return picture_->pts == key->packet;
    }

    // A format without an index may land past the packet, so the key frame before it gives a run-up.
    bool seekPacket(Key key) {
        if (!demuxer_->seek((key == keys_.begin() ? key : std::prev(key))->stamp)) return false;
        while (demuxer_->read(*packet_)) {
            if ((packet_->flags & AV_PKT_FLAG_KEY) != 0 && stampOf(*packet_) >= key->stamp)
                return stampOf(*packet_) == key->stamp;
        }
        return false;
    }

    static constexpr int maxDelay = 128;  // packets that reordering and the decoder's threads may hold back

    const SourceInfo& info_;
    FrameConverter& converter_;
    std::unique_ptr<Demuxer> demuxer_;
    Decoder decoder_;
    av::Handle<AVPacket> packet_ = av::newPacket();
    av::Handle<AVFrame> picture_ = av::newFrame();
    std::vector<KeyPacket> keys_;
    bool seeksByStamp_ = false;  // else packets are reached by reading on
    std::int64_t nextPacket_ = 0;
    std::int64_t shown_ = -1;  // the number of the frame in `picture_`
};

}  // namespace

std::vector<Frame> sampleVideo(const Demuxer& demuxer, const SourceInfo& info, std::int64_t firstStamp,
                               FrameConverter& converter) {
    try {
        return VideoSampler(demuxer, info, converter).run(firstStamp);
    } catch (const Error&) {
        return {};  // reading reports it, after the frames that come before the trouble
    }
}

}  // namespace blobscope
