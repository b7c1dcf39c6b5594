#pragma once

#include "detect/contrast_tuner.hpp"

namespace blobscope {

// Compares each pixel with one luma.
class LevelMode final : public DetectionMode {
public:
    explicit LevelMode(ModeTools& tools) : tools_(tools) {}

    // Whether one level can part the subjects of this picture from its ground.
    static bool suits(const Survey& luma, double unit);
    // A level that cuts both sides is mirrored about the ground.
    static CutLimits limitsOf(const DetectSettings& inForce, double ground = 0);

    void prime(std::span<const Frame> samples, LumaRange range, const DetectSettings& settings) override;
    Evidence evidence(const Shot& shot, const DetectSettings& settings) override;
    StageSignals stages(const Shot& shot, bool cutOnly) override;
    void learn(const Shot& shot) override;

private:
    void choose(const Survey& luma, double ground, double unit, DetectSettings& settings) const;
    double levelForBothSides(double ground, double floor) const;

    ModeTools& tools_;
    ContrastTuner tuner_;
    bool surveyed_ = false;
    Signal signal_;
};

}  // namespace blobscope
