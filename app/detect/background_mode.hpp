#pragma once

#include "detect/background_model.hpp"
#include "detect/contrast_tuner.hpp"

namespace blobscope {

// Compares each pixel with the scene as it looks without subjects.
class BackgroundMode final : public DetectionMode {
public:
    explicit BackgroundMode(ModeTools& tools)
        : tools_(tools), kernels_(tools.kernels.device(), tools.kernels.queue(), buildBackgroundProgram) {}

    void prime(std::span<const Frame> samples, LumaRange range, const DetectSettings& settings) override;
    Evidence evidence(const Shot& shot, const DetectSettings& settings) override;
    StageSignals stages(const Shot& shot, bool cutOnly) override;
    void learn(const Shot& shot) override;

    // Both wait for the device.
    void setBackground(const Frame& picture, LumaRange range);
    Frame background();

private:
    Signal filteredDifference(Size size);
    double typicalThreshold(double unit) const;

    ModeTools& tools_;
    RowKernels kernels_;
    std::optional<BackgroundModel> model_;
    Polarity usualPolarity_ = Polarity::both;
    ContrastTuner spotTuner_;
    std::optional<double> spotThreshold_;

    // Of the last frame.
    DetectSettings settings_;
    std::optional<double> nextSpotThreshold_;
    std::optional<Signal> filtered_;
    cl::Buffer difference_;
    cl::Buffer groundPicture_;
    cl::Buffer noise_;
    cl::Buffer deviations_;
};

}  // namespace blobscope
