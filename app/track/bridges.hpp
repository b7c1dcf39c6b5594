#pragma once

#include <span>

#include "track/path.hpp"

namespace blobscope {

// Gives the rows before frame `end` in which subjects are not seen their final places, from both sides.
void bridgeGaps(std::span<Path> paths, const HeldFrames& frames, std::int64_t end);

}  // namespace blobscope
