#pragma once

#include "detect/device_data.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

// As in kernels/strips.cl.
struct LumaCut {
    cl_uint level = 0;
    cl_uint deep = 0;
    cl_uint invert = 0;
};

// Where kernels take the foreground from. Cutting the luma as they go saves a launch and a pass.
struct MaskSource {  // NOLINT(bugprone-exception-escape)
    Size size;
    cl::Buffer luma;
    cl::Buffer given;  // the words of a BitMask, or null for the cut
    LumaCut cut;
};

// Without a mask, the polarity is dark (luma < threshold) or bright (luma > threshold).
MaskSource makeMaskSource(const DeviceFrame& picture, const BitMask* mask, const DetectSettings& settings);

}  // namespace blobscope
