#include "media/seek_index.hpp"

#include <algorithm>

namespace blobscope {
namespace {

// No codec shows a frame further than this from its place in the file.
constexpr int reorderLimit = 32;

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
    if (!scan_) {
        scan_ =
            std::make_unique<Scan>(Scan{video.reopen(), FrameCounter(*video.stream().codecpar, firstStamp_)});
    }
    const av::Handle<AVPacket> packet = av::newPacket();
    while (!scanEnded_ && scan_->counter.frames() - reorderLimit <= index) {
        scanEnded_ =
            !scan_->demuxer->read(*packet) || !scan_->demuxer->damage().empty() || !count(*scan_, *packet);
    }
    if (scanEnded_) scan_.reset();
}

// False for a packet that makes counting unsafe.
bool SeekIndex::count(Scan& scan, const AVPacket& packet) {
    const std::int64_t before = scan.counter.frames();
    scan.counter.add(packet);
    if (!scan.counter.exact()) return false;
    if (scan.counter.frames() == before) return true;
    const bool key = (packet.flags & AV_PKT_FLAG_KEY) != 0;
    if (packet.pts == AV_NOPTS_VALUE || packet.pts == scan.latestStamp ||
        (key && packet.pts < scan.latestStamp))
        return false;
    scan.latestStamp = std::max(scan.latestStamp, packet.pts);

    // A key frame's number is final once a frame has come that is shown after it.
    const std::vector<KeyPacket>& keys = scan.counter.keys();
    const AVRational unit = scan.demuxer->stream().time_base;
    for (; scan.keysTaken < keys.size() && keys[scan.keysTaken].stamp < packet.pts; ++scan.keysTaken) {
        const KeyPacket& taken = keys[scan.keysTaken];
        add({taken.frame, taken.stamp, av::toTime(taken.stamp, unit) - av::toTime(firstStamp_, unit)});
    }
    return true;
}

std::optional<Landmark> SeekIndex::before(std::int64_t index) const {
    const auto after = std::ranges::upper_bound(landmarks_, index, {}, &Landmark::index);
    if (after == landmarks_.begin()) return std::nullopt;
    return *std::prev(after);
}

}  // namespace blobscope
