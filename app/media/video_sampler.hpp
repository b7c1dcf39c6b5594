#pragma once

#include <vector>

#include "media/demuxer.hpp"
#include "media/frame_converter.hpp"
#include "media/source.hpp"

namespace blobscope {

// Source::sample() for a seekable video, through a demuxer and a decoder of its own. Times are estimates.
// `firstStamp` is as for a FrameCounter.
std::vector<Frame> sampleVideo(const Demuxer& demuxer, const SourceInfo& info, std::int64_t firstStamp,
                               FrameConverter& converter);

}  // namespace blobscope
