#pragma once

#include <algorithm>
#include <cmath>

#include "compute/device.hpp"
#include "core/blob.hpp"
#include "detect/device_data.hpp"

namespace blobscope {

// Kernels count in 16-bit steps, so that deep frames keep their precision.
constexpr float stepsPerLuma = 257;
constexpr int spanWidth = 16;

// How kernels work out a signal. Mirrored in kernels/signal.cl.
struct Formula {
    enum Kind : cl_int { luma, colorDistance, plane, bits };

    Formula() = default;
    Formula(Kind chosen, const FrameLayout& layout)
        : kind(chosen),
          width(layout.size.width),
          height(layout.size.height),
          spans(layout.pitch() / spanWidth),
          deep(layout.deep),
          color(layout.color) {}

    Size size() const { return {width, height}; }
    std::size_t planeBytes() const { return Size{spans * spanWidth, height}.area() * sizeof(cl_float); }

    Kind kind = luma;
    cl_int width = 0;
    cl_int height = 0;
    cl_int spans = 0;  // in a padded row
    cl_int deep = 0;
    cl_int color = 0;
    cl_float targetLuma = 0;
    cl_float targetBlue = 0;
    cl_float targetRed = 0;
    cl_float deepestShade = 1;  // the least share of its light in which the target is still known
};

// The quantity that the threshold cuts, a value for each pixel.
struct Signal {  // NOLINT(bugprone-exception-escape)
    Formula formula;
    cl::Buffer pixels;
    cl::Buffer plane;  // the values themselves, or a bit mask, by the formula's kind
};

// The kernels that read signals.
cl::Program buildSignalProgram(const Device& device, const std::string& options);

Signal lumaSignal(const DeviceFrame& picture);
Signal colorSignal(const DeviceFrame& picture, Rgb target);
Signal planeSignal(Size size, const cl::Buffer& values);
Signal maskSignal(const BitMask& mask);

// A length of the settings in pixels.
inline double percentToPixels(double percent, Size size) {
    return percent / 100 * std::min(size.width, size.height);
}

inline int percentToRadius(double percent, Size size) {
    return static_cast<int>(std::lround(percentToPixels(percent, size)));
}

}  // namespace blobscope
