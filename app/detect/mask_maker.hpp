#pragma once

#include <functional>
#include <limits>

#include "detect/row_kernels.hpp"
#include "detect/signal.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

// The mask is what lies outside, in the kernels' steps.
struct CutLimits {
    float below = -std::numeric_limits<float>::infinity();
    float above = std::numeric_limits<float>::infinity();
};

// From a signal to a bit mask: threshold, opening, closing, and the include and exclude polygons.
class MaskMaker {
public:
    explicit MaskMaker(RowKernels& kernels) : kernels_(kernels) {}

    // Whether the threshold is all there is to do.
    static bool onlyCuts(const DetectSettings& settings, Size size);

    // The bits of the pixels that the polygons let through.
    const cl::Buffer& region(const DetectSettings& settings, Size size);

    // The mask is valid until the next call.
    const BitMask& make(const Signal& signal, CutLimits limits, const DetectSettings& inForce);
    // The same for a plane cut about zero, without the valleys that are as deep as the settings say.
    const BitMask& makeParted(const Signal& plane, CutLimits limits, const DetectSettings& inForce);
    // For a threshold of the caller's, which writes the words of a mask within the allowed ones.
    using Cut = std::function<void(const cl::Buffer& allowed, const cl::Buffer& words)>;
    const BitMask& make(Size size, const DetectSettings& inForce, const Cut& cut);

private:
    // Erodes for a negative radius.
    void dilate(int radius, const cl::Buffer& within);

    RowKernels& kernels_;
    BitMask mask_;
    cl::Buffer spare_;
    cl::Buffer wholePicture_;
    cl::Buffer region_;
    std::vector<Polygon> include_;
    std::vector<Polygon> exclude_;
};

}  // namespace blobscope
