#pragma once

#include "detect/tuned_mode.hpp"

namespace blobscope {

// Compares each pixel with one luma.
class LevelMode final : public TunedMode {
public:
    using TunedMode::TunedMode;

    // Whether one level can part the subjects of this picture from its ground.
    static bool suits(const Survey& luma, double unit);
    // A level that cuts both sides is mirrored about the ground.
    static CutLimits limitsOf(const DetectSettings& inForce, double ground = 0);

    Evidence evidence(const Shot& shot, const DetectSettings& settings) override;

private:
    void choose(const Survey& luma, double ground, double unit, DetectSettings& settings) const;
    double levelForBothSides(double ground, double floor) const;
};

}  // namespace blobscope
