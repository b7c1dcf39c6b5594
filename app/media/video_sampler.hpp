#pragma once

#include <vector>

#include "media/demuxer.hpp"
#include "media/source.hpp"

namespace blobscope {

// Source::sample() for a seekable video, through a demuxer and a decoder of its own. Times are estimates.
std::vector<Frame> sampleVideo(const Demuxer& demuxer, const SourceInfo& info);

}  // namespace blobscope
