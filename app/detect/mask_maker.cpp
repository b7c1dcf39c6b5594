#include "detect/mask_maker.hpp"

#include <limits>

#include "detect/mask_canvas.hpp"

namespace blobscope {
namespace {

// The mask is what lies outside, in the kernels' steps.
struct CutLimits {
    float below = -std::numeric_limits<float>::infinity();
    float above = std::numeric_limits<float>::infinity();
};

CutLimits cutLimitsOf(const DetectSettings& inForce, double ground) {
    const double threshold = inForce.threshold.value_or(0) * stepsPerLuma;
    if (inForce.mode == Mode::color) return {.below = static_cast<float>(threshold)};
    const bool level = inForce.mode == Mode::level;
    if (level && inForce.polarity == Polarity::both) {
        const double mirrored = 2 * ground * stepsPerLuma - threshold;
        return {static_cast<float>(std::min(threshold, mirrored)),
                static_cast<float>(std::max(threshold, mirrored))};
    }
    CutLimits limits;
    if (inForce.polarity != Polarity::bright) limits.below = level ? std::ceil(threshold) : -threshold;
    if (inForce.polarity != Polarity::dark) limits.above = level ? std::floor(threshold) : threshold;
    return limits;
}

}  // namespace

bool MaskMaker::onlyCuts(const DetectSettings& settings, Size size) {
    return settings.polarity != Polarity::both && settings.include.empty() && settings.exclude.empty() &&
           percentToRadius(std::max(settings.open, settings.close), size) == 0;
}

const cl::Buffer& MaskMaker::region(const DetectSettings& settings, Size size) {
    if (size == mask_.size && settings.include == include_ && settings.exclude == exclude_) return region_;

    MaskCanvas canvas(size);
    canvas.paint(Box{0, 0, size.width, size.height}, true);
    kernels_.write(wholePicture_, canvas.words());
    if (!settings.include.empty()) canvas = MaskCanvas(size);
    for (const Polygon& polygon : settings.include) canvas.paint(polygon, true);
    for (const Polygon& polygon : settings.exclude) canvas.paint(polygon, false);
    kernels_.write(region_, canvas.words());

    const std::size_t bytes = std::span(canvas.words()).size_bytes();
    kernels_.reserve(mask_.words, bytes);
    kernels_.reserve(spare_, bytes);
    mask_.size = size;
    include_ = settings.include;
    exclude_ = settings.exclude;
    return region_;
}

const BitMask& MaskMaker::make(const Signal& signal, const DetectSettings& inForce, double ground) {
    const Formula& formula = signal.formula;
    const cl::Buffer& allowed = region(inForce, formula.size());
    const CutLimits limits = cutLimitsOf(inForce, ground);
    kernels_.run("cutSignal", formula.spans, formula.height, formula, signal.pixels, signal.plane,
                 limits.below, limits.above, allowed, mask_.words);

    // The opening's dilation and the closing's are one. Only a closing can reach out of the region.
    const int open = percentToRadius(inForce.open, mask_.size);
    const int close = percentToRadius(inForce.close, mask_.size);
    dilate(-open, wholePicture_);
    dilate(open + close, wholePicture_);
    dilate(-close, allowed);
    return mask_;
}

void MaskMaker::dilate(int radius, const cl::Buffer& within) {
    constexpr int widestStep = 63;
    const int words = mask_.wordsPerRow() / 2;
    const cl_ulong flip = radius < 0 ? ~cl_ulong{0} : 0;
    for (int left = std::abs(radius); left > 0; left -= widestStep) {
        kernels_.run("dilateMask", words, mask_.size.height, mask_.words, mask_.size.width, words,
                     std::min(left, widestStep), flip, left > widestStep ? wholePicture_ : within, spare_);
        std::swap(mask_.words, spare_);
    }
}

}  // namespace blobscope
