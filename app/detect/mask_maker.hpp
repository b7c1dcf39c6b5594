#pragma once

#include "detect/row_kernels.hpp"
#include "detect/signal.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

// From a signal to a bit mask: threshold, opening, closing, and the include and exclude polygons.
class MaskMaker {
public:
    explicit MaskMaker(RowKernels& kernels) : kernels_(kernels) {}

    // Whether the threshold is all there is to do.
    static bool onlyCuts(const DetectSettings& settings, Size size);

    // The bits of the pixels that the polygons let through.
    const cl::Buffer& region(const DetectSettings& settings, Size size);

    // `inForce` has no `auto` left. The mask is valid until the next call.
    // A level that cuts both sides is mirrored about `ground`.
    const BitMask& make(const Signal& signal, const DetectSettings& inForce, double ground = 0);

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
