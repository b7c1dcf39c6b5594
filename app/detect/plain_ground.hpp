#pragma once

#include "detect/detection_mode.hpp"

namespace blobscope {

// Paints over the subjects in a file's ground, if that is plain but for things that stand out clearly.
// Gives whether there were any. `ground` is deep. `unit` is the luma step that matters. Waits for the device.
bool eraseSubjectsOnPlainGround(const Frame& ground, std::span<const Frame> samples, Polarity polarity,
                                bool nothingMoves, double unit, ModeTools& tools);

}  // namespace blobscope
