#pragma once

#include "detect/detection_mode.hpp"

namespace blobscope {

// Compares each pixel with one colour, in full light and in shade. It has nothing to learn.
class ColorMode final : public DetectionMode {
public:
    explicit ColorMode(ModeTools& tools) : tools_(tools) {}

    void prime(std::span<const Frame> /*samples*/, LumaRange /*range*/,
               const DetectSettings& /*settings*/) override {}
    Evidence evidence(const Shot& shot, const DetectSettings& settings) override;
    StageSignals stages(const Shot& shot, bool cutOnly) override;
    void learn(const Shot& /*shot*/) override {}

private:
    ModeTools& tools_;
    Signal signal_;
};

}  // namespace blobscope
