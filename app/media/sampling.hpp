#pragma once

#include <cstdint>
#include <vector>

#include "core/units.hpp"

// Which frames Source::sample() gives. Only the frame count and the picture size decide, so that the same
// pictures give the same samples in every encoding.
namespace blobscope {

// How many frames it gives at most: fewer of large ones, to bound its memory.
int sampleCount(Size size);

// The middles of at most `count` equal parts of [0, length).
std::vector<std::int64_t> spreadOver(std::int64_t length, std::int64_t count);

// Whether decoding all of it takes no more than about half a second.
bool isSmallVideo(std::int64_t frames, Size size);

// In rising order. Evenly spread in a small video; in a larger one, where key frames usually make them cheap.
std::vector<std::int64_t> videoSampleNumbers(std::int64_t frames, Size size);

}  // namespace blobscope
