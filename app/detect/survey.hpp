#pragma once

#include <vector>

#include "detect/detection.hpp"
#include "detect/row_kernels.hpp"
#include "detect/signal.hpp"

namespace blobscope {

// Compression wipes out the noise of still parts, yet leaves flaws of a few levels beside moving ones.
constexpr double leastNoise = 1.5;

// A signal in a few thousand numbers, in the threshold's unit. Samples tell of the ground and its noise.
// The extremes of the picture's tiles tell of the subjects, however small.
struct Survey {
    std::vector<float> samples;
    std::vector<float> lows;
    std::vector<float> highs;

    // From the lowest value to the highest.
    LumaRange extent() const;
    // From the lowest to the highest value of a typical tile.
    double usualSpan() const;
    // The standard deviation about `ground` of the samples that belong to it; at least `least`.
    double noise(double ground, double least) const;
    // How far the subjects that pass `floor` reach from the ground on one side; 0 if there are none.
    double contrast(Polarity side, double ground, double floor) const;

    struct Split {
        double level = 0;
        double clarity = 0;  // the share of the variance that it explains: 0.64 for noise, 1 at best
    };
    // Otsu's two classes, parted halfway between their means.
    Split split() const;
};

class Surveyor {
public:
    explicit Surveyor(RowKernels& kernels) : kernels_(kernels) {}

    // Of the pixels in `region`. Waits for the device.
    Survey survey(const Signal& signal, const cl::Buffer& region);

private:
    RowKernels& kernels_;
    cl::Buffer tiles_;
};

}  // namespace blobscope
