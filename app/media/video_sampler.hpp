#pragma once

#include <optional>
#include <vector>

#include "media/decoder.hpp"
#include "media/frame_converter.hpp"
#include "media/source.hpp"

namespace blobscope {

// Source::sample() for a video, through a demuxer and a decoder of its own. Indices and times are estimates.
std::vector<Frame> sampleVideo(const Demuxer& demuxer, const SourceInfo& info);

// The frames that spreadOver() names, whatever the container. Nothing if they cost too much to decode.
std::optional<std::vector<Frame>> sampleByNumber(const Demuxer& demuxer, const SourceInfo& info);

// Key frames and frames soon after them, which is affordable in any video.
std::vector<Frame> sampleByKeyFrames(const Demuxer& demuxer, const SourceInfo& info);

// What both ways of sampling work with.
class VideoSampler {
public:
    VideoSampler(const Demuxer& original, const SourceInfo& info);

protected:
    // Adds `picture_` to `samples_`, unless it is broken or unlike the others.
    void keepPicture(std::int64_t index);

    const SourceInfo& info_;
    std::unique_ptr<Demuxer> demuxer_;
    Decoder decoder_;
    av::Handle<AVPacket> packet_ = av::newPacket();
    av::Handle<AVFrame> picture_ = av::newFrame();
    std::vector<Frame> samples_;

private:
    FrameConverter converter_;
};

}  // namespace blobscope
