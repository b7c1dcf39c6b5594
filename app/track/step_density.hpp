#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace blobscope {

// That a subject is at some distance from where it was expected, per square pixel.
struct StepDensity {
    double total() const { return foreseen + darted; }

    double foreseen;
    double darted;
};

// The steps that a subject's motion cannot foresee.
struct Darts {
    double length;
    double chance;
    double rivals;  // within reach of a dart, per square pixel of the circle that it spans
};

// A foreseen step has Student's t with eight degrees of freedom. A dart has a Cauchy density, whose tail
// still prefers the nearer of two far blobs. It is believed as far as no rival is likely to be about as near.
inline StepDensity stepDensity(double squaredDistance, double variance, const Darts& darts) {
    const double chance = std::clamp(darts.chance, 1e-4, 0.5);
    const double falloff = variance / (variance + squaredDistance / 8);
    const double fourth = falloff * falloff * falloff * falloff;
    const double wide = variance + darts.length * darts.length;
    const double widened = wide + squaredDistance;
    const double rivals = std::numbers::pi * squaredDistance * darts.rivals;
    return {(1 - chance) * fourth * falloff / (2 * std::numbers::pi * variance),
            chance * std::exp(-rivals) * std::sqrt(wide / widened) / (2 * std::numbers::pi * widened)};
}

}  // namespace blobscope
