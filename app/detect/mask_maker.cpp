#include "detect/mask_maker.hpp"

#include "detect/mask_canvas.hpp"

namespace blobscope {

bool MaskMaker::onlyCuts(const DetectSettings& settings, Size size) {
    return settings.polarity != Polarity::both && settings.include.empty() && settings.exclude.empty() &&
           percentToRadius(std::max(settings.open, settings.close), size) == 0;
}

const cl::Buffer& MaskMaker::region(const DetectSettings& settings, Size size) {
    if (size == mask_.size && settings.include == include_ && settings.exclude == exclude_) return region_;

    kernels_.write(wholePicture_, paintRegion({}, {}, size).words());
    const MaskCanvas canvas = paintRegion(settings.include, settings.exclude, size);
    kernels_.write(region_, canvas.words());

    const std::size_t bytes = std::span(canvas.words()).size_bytes();
    kernels_.reserve(mask_.words, bytes);
    kernels_.reserve(spare_, bytes);
    mask_.size = size;
    include_ = settings.include;
    exclude_ = settings.exclude;
    return region_;
}

const BitMask& MaskMaker::make(const Signal& signal, CutLimits limits, const DetectSettings& inForce) {
    const Formula& formula = signal.formula;
    return make(formula.size(), inForce, [&](const cl::Buffer& allowed, const cl::Buffer& words) {
        kernels_.run("cutSignal", formula.spans, formula.height, formula, signal.pixels, signal.plane,
                     limits.below, limits.above, allowed, words);
    });
}

const BitMask& MaskMaker::makeParted(const Signal& plane, CutLimits limits, const DetectSettings& inForce) {
    if (inForce.valleyDepth == 0) return make(plane, limits, inForce);
    const Formula& formula = plane.formula;
    return make(formula.size(), inForce, [&](const cl::Buffer& allowed, const cl::Buffer& words) {
        kernels_.run("cutAtValleys", formula.spans, formula.height, formula, plane.pixels, plane.plane,
                     limits.below, limits.above, static_cast<float>(inForce.valleyDepth / 100), allowed,
                     words);
    });
}

const BitMask& MaskMaker::make(Size size, const DetectSettings& inForce, const Cut& cut) {
    const cl::Buffer& allowed = region(inForce, size);
    cut(allowed, mask_.words);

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
