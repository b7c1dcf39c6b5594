#pragma once

#include "detect/detection.hpp"
#include "detect/row_kernels.hpp"
#include "detect/signal.hpp"

namespace blobscope {

// Pictures and histograms of the stages, for the window.
class Inspector {
public:
    explicit Inspector(RowKernels& kernels) : kernels_(kernels) {}

    // `stages` is by Stage. `out` already holds the settings in force and the luma range. Waits for the
    // device.
    void inspect(const std::array<Signal, stageCount>& stages, const InspectionNeeds& needs, Inspection& out);

private:
    Histogram histogram(const Signal& signal, const Inspection& state);
    Frame picture(const Signal& signal, LumaRange range, Size size);

    RowKernels& kernels_;
    cl::Buffer rows_;
};

}  // namespace blobscope
