#pragma once

#include "detect/contrast_tuner.hpp"

namespace blobscope {

// Compares each pixel with the mean of its neighbourhood.
class LocalMode final : public DetectionMode {
public:
    explicit LocalMode(ModeTools& tools) : tools_(tools) {}

    void prime(std::span<const Frame> samples, LumaRange range, const DetectSettings& settings) override;
    Evidence evidence(const Shot& shot, const DetectSettings& settings) override;
    StageSignals stages(const Shot& shot, bool cutOnly) override;
    void learn(const Shot& shot) override;

private:
    ModeTools& tools_;
    ContrastTuner tuner_;
    bool surveyed_ = false;
    Signal signal_;
};

}  // namespace blobscope
