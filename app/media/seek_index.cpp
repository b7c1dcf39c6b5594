#include "media/seek_index.hpp"

#include <algorithm>

namespace blobscope {
namespace {

// No codec shows a frame further than this from its place in the file.
constexpr int reorderLimit = 32;

// Others have packets that give no frame, or half of one.
bool packetsAreFrames(const AVCodecParameters& codec) {
    switch (codec.codec_id) {
        case AV_CODEC_ID_H264:
        case AV_CODEC_ID_MPEG2VIDEO:
            return codec.field_order == AV_FIELD_PROGRESSIVE || codec.field_order == AV_FIELD_UNKNOWN;
        case AV_CODEC_ID_HEVC:
        case AV_CODEC_ID_VP9:
        case AV_CODEC_ID_AV1:
        case AV_CODEC_ID_MPEG4:
        case AV_CODEC_ID_FFV1: return true;
        default: return (avcodec_descriptor_get(codec.codec_id)->props & AV_CODEC_PROP_INTRA_ONLY) != 0;
    }
}

// MPEG-4 part 2 fills the place of a dropped frame with a few bytes, which decode to nothing.
bool fillsAGap(const AVPacket& packet, const AVCodecParameters& codec) {
    return codec.codec_id == AV_CODEC_ID_MPEG4 && packet.size <= 8;
}

}  // namespace

void SeekIndex::learn(const AVFrame& frame, std::int64_t index, Time time) {
    if (index < learned_ || stampsRepeat_) return;
    learned_ = index + 1;
    const std::int64_t stamp = frame.best_effort_timestamp;
    if (index == 0) firstStamp_ = stamp;
    if (stamp == AV_NOPTS_VALUE) return;
    if (stamp <= latestLearned_) {
        // Joined files start their stamps again, and then a stamp no longer names one frame.
        stampsRepeat_ = av::isKeyFrame(frame) && stamp < latestLearned_;
        if (stampsRepeat_) landmarks_.clear();
        return;
    }
    latestLearned_ = stamp;
    if (av::isKeyFrame(frame)) add({index, stamp, time});
}

void SeekIndex::add(const Landmark& landmark) {
    // Where every frame is a key frame, a few steps forward cost less than remembering them all.
    constexpr int spacing = 4;
    if (landmarks_.empty() || landmark.index >= landmarks_.back().index + spacing)
        landmarks_.push_back(landmark);
}

void SeekIndex::scanTo(std::int64_t index, const Demuxer& video) {
    if (index < learned_ + reorderLimit || scanEnded_ || stampsRepeat_ || firstStamp_ == AV_NOPTS_VALUE)
        return;
    if (!scanner_) scanner_ = video.reopen();
    scanEnded_ = !packetsAreFrames(*scanner_->stream().codecpar);
    const av::Handle<AVPacket> packet = av::newPacket();
    while (!scanEnded_ && counted_ - reorderLimit <= index) {
        scanEnded_ = !scanner_->read(*packet) || !scanner_->damage().empty() || !count(*packet);
    }
    if (scanEnded_) scanner_.reset();
}

// False for a packet that makes counting unsafe.
bool SeekIndex::count(const AVPacket& packet) {
    const AVStream& stream = scanner_->stream();
    if (packet.pts == AV_NOPTS_VALUE || packet.pts == latestCounted_ || fillsAGap(packet, *stream.codecpar))
        return false;
    if ((packet.flags & AV_PKT_FLAG_DISCARD) != 0 || packet.pts < firstStamp_) return counted_ < reorderLimit;

    const bool key = (packet.flags & AV_PKT_FLAG_KEY) != 0;
    if (key && packet.pts < latestCounted_) return false;
    if (candidate_ && packet.pts < candidate_->stamp) {
        ++candidate_->index;
    } else if (candidate_) {
        add(*candidate_);
        candidate_.reset();
    }
    if (key) {
        const Time time =
            av::toTime(packet.pts, stream.time_base) - av::toTime(firstStamp_, stream.time_base);
        candidate_ = {counted_, packet.pts, time};
    }
    latestCounted_ = std::max(latestCounted_, packet.pts);
    ++counted_;
    return true;
}

std::optional<Landmark> SeekIndex::before(std::int64_t index) const {
    const auto after = std::ranges::upper_bound(landmarks_, index, {}, &Landmark::index);
    if (after == landmarks_.begin()) return std::nullopt;
    return *std::prev(after);
}

}  // namespace blobscope
