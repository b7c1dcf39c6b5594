#pragma once

#include "detect/detection_mode.hpp"

namespace blobscope {

// Pictures and histograms of the stages, for the window.
class Inspector {
public:
    explicit Inspector(RowKernels& kernels) : kernels_(kernels) {}

    // `out` already holds the settings in force and the luma range. Waits for the device.
    void inspect(const Signal& input, const StageSignals& stages, const Signal& mask,
                 const InspectionNeeds& needs, Inspection& out);

private:
    Histogram histogram(const Signal& signal, const Inspection& state);
    Frame picture(const Signal& signal, LumaRange range, Size size);

    RowKernels& kernels_;
    cl::Buffer rows_;
};

}  // namespace blobscope
