#pragma once

#include "detect/row_kernels.hpp"
#include "detect/signal.hpp"
#include "settings/detect_settings.hpp"

namespace blobscope {

// Blur, the neighbourhood of local mode, and spots. No cost grows with a radius.
class SignalFilters {
public:
    explicit SignalFilters(RowKernels& kernels) : kernels_(kernels) {}

    // The signal itself if no filter is on. The result is valid until the next call.
    Signal apply(Signal signal, const DetectSettings& settings);

private:
    Signal boxMean(const Signal& signal, int radius, bool subtract);
    Signal keepSpots(const Signal& plane, int radius);

    RowKernels& kernels_;
    cl::Buffer rowSums_;
    cl::Buffer columnSums_;
    cl::Buffer blockSums_;
    cl::Buffer blocksAbove_;
    cl::Buffer means_;
};

}  // namespace blobscope
