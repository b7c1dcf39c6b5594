#pragma once

#include "detect/contrast_tuner.hpp"

namespace blobscope {

// A mode that cuts one filtered signal at one threshold, and learns nothing but that signal's contrast.
class TunedMode : public DetectionMode {
public:
    explicit TunedMode(ModeTools& tools) : tools_(tools) {}

    void prime(std::span<const Frame> /*samples*/, LumaRange /*range*/,
               const DetectSettings& /*settings*/) final {
        tuner_ = {};
    }
    StageSignals stages(const Shot& /*shot*/, bool /*cutOnly*/) final { return {signal_}; }
    void learn(const Shot& shot) final {
        if (surveyed_ && shot.historyDue) tuner_.remember();
    }

protected:
    ModeTools& tools_;
    ContrastTuner tuner_;
    bool surveyed_ = false;  // whether the tuner has observed the last evidence
    Signal signal_;
};

}  // namespace blobscope
