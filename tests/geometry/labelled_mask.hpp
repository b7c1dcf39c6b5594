#pragma once

#include <numeric>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "geometry/outlines.hpp"

namespace blobscope {

// A mask's components as OpenCV labels them, in the form that the detector delivers. Blob i has label and
// id i + 1.
struct LabelledMask {
    explicit LabelledMask(const cv::Mat1b& mask, Connectivity joined = Connectivity::eight)
        : connectivity(joined) {
        ids.resize(cv::connectedComponents(mask, labels, joined == Connectivity::eight ? 8 : 4) - 1);
        std::iota(ids.begin(), ids.end(), 1);
        for (int y = 0; y < mask.rows; ++y) {
            for (int x = 0; x < mask.cols; ++x) {
                if (mask(y, x) == 0) continue;
                if (x == 0 || mask(y, x - 1) == 0)
                    runs.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), 0,
                                    static_cast<std::uint32_t>(labels(y, x) - 1)});
                ++runs.back().length;
            }
        }
    }

    std::vector<Outline> trace(const OutlineSettings& settings) const {
        std::vector<Outline> outlines;
        OutlineTracer().trace(runs, ids, connectivity, settings, outlines, {labels.cols, labels.rows});
        return outlines;
    }

    Connectivity connectivity;
    cv::Mat1i labels;
    std::vector<Run> runs;
    std::vector<TrackId> ids;
};

// Squares of `grain` pixels, of which `percent` are set.
inline cv::Mat1b noiseMask(cv::Size size, int grain, int percent, std::uint64_t seed) {
    cv::Mat1b coarse(size.height / grain + 1, size.width / grain + 1);
    cv::RNG(seed).fill(coarse, cv::RNG::UNIFORM, 0, 100);
    cv::Mat1b fine;
    cv::resize(coarse < percent, fine, {}, grain, grain, cv::INTER_NEAREST);
    return fine(cv::Rect({}, size)).clone();
}

// One line through every other row.
inline cv::Mat1b snakeMask(cv::Size size) {
    cv::Mat1b mask(size, 0);
    for (int y = 0; y < size.height; ++y) {
        if (y % 2 == 0)
            mask.row(y) = 255;
        else
            mask(y, y % 4 == 1 ? size.width - 1 : 0) = 255;
    }
    return mask;
}

}  // namespace blobscope
