#include "media/video_sampler.hpp"

#include "media/frame_clock.hpp"

namespace blobscope {

std::vector<Frame> sampleVideo(const Demuxer& demuxer, const SourceInfo& info) {
    try {
        if (auto frames = sampleByNumber(demuxer, info)) return std::move(*frames);
        return sampleByKeyFrames(demuxer, info);
    } catch (const Error&) {
        return {};  // reading reports it, after the frames that come before the trouble
    }
}

VideoSampler::VideoSampler(const Demuxer& original, const SourceInfo& info)
    : info_(info),
      demuxer_(original.reopen()),
      decoder_(*demuxer_->stream().codecpar, Decoder::Threads::acrossFrames, info.name) {}

void VideoSampler::keepPicture(std::int64_t index) {
    av::inheritDisplayMatrix(demuxer_->stream(), *picture_);
    if (uprightSize(*picture_) != info_.size || picture_->decode_error_flags != 0) return;
    Frame frame = converter_.convert(*picture_, allocateHostMemory, false);
    placeEvenly(frame, index, info_.frameRate);
    if (samples_.empty() || frame.layout == samples_.front().layout) samples_.push_back(std::move(frame));
}

}  // namespace blobscope
