#pragma once

#include <optional>

#include "detect/detection.hpp"
#include "detect/row_kernels.hpp"
#include "detect/signal.hpp"

namespace blobscope {

// A signal, and the values of it to show as black and white.
struct StageView {
    Signal signal;
    LumaRange range;
};

// By Stage; empty where the mode has no such stage.
using StageViews = std::array<std::optional<StageView>, stageCount>;

// Pictures and histograms of signals, for the window.
class Inspector {
public:
    explicit Inspector(RowKernels& kernels) : kernels_(kernels) {}

    // These wait for the device.
    void paint(const StageViews& stages, const InspectionNeeds& needs, Inspection& out);
    // Dark counts values below zero as if they were above, and `both` counts either.
    Histogram histogram(const StageView& view, Polarity sides);

private:
    Frame picture(const StageView& view, Size size);

    RowKernels& kernels_;
    cl::Buffer rows_;
};

}  // namespace blobscope
