#pragma once

#include "detect/background_model.hpp"

namespace blobscope {

struct PrimedBackground {
    BackgroundModel model;
    Polarity polarity;  // one side if nearly all samples show subjects, and all of those on that side
};

// A model of a file's scene, from frames of one layout from all over it. `kernels` are the background's.
// Waits for the device.
PrimedBackground primeBackground(std::span<const Frame> samples, LumaRange range,
                                 const DetectSettings& settings, RowKernels& kernels, ModeTools& tools);

// The model's ground as a deep frame with colour. Waits for the device.
Frame pictureOf(BackgroundModel& model, const CameraFit& camera, RowKernels& kernels);

}  // namespace blobscope
