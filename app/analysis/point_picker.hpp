#pragma once

#include <span>
#include <vector>

#include "core/blob.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

// The point list that kernels/points.cl makes, from the runs of a frame that has left the device.
std::vector<Run> pickPoints(std::span<const Run> runs, const DetectSettings& settings);

}  // namespace blobscope
