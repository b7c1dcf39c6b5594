#pragma once

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>

#include "core/frame.hpp"

// Masks for tests and benchmarks: 255 is foreground.
namespace blobscope::patterns {

struct Named {
    std::string name;
    cv::Mat1b mask;
};

template <typename Rule>
cv::Mat1b where(Size size, const Rule& rule) {
    cv::Mat1b mask(size.height, size.width);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) mask(y, x) = rule(x, y) ? 255 : 0;
    }
    return mask;
}

inline cv::Mat1b noise(Size size, int grain, double density, int seed = 1) {
    cv::Mat1f dice(size.height / grain + 1, size.width / grain + 1);
    cv::RNG(seed).fill(dice, cv::RNG::UNIFORM, 0, 1);
    return where(size, [&](int x, int y) { return dice(y / grain, x / grain) < density; });
}

inline cv::Mat1b chessboard(Size size) {
    return where(size, [](int x, int y) { return (x + y) % 2 == 0; });
}

inline cv::Mat1b snake(Size size) {
    return where(size, [&](int x, int y) { return y % 2 == 0 || x == (y % 4 == 1 ? size.width - 1 : 0); });
}

// Radii are 1 to 3% of the height.
inline cv::Mat1b discs(Size size, int count) {
    cv::Mat1b mask = cv::Mat1b::zeros(size.height, size.width);
    cv::RNG random(1);
    for (int i = 0; i < count; ++i) {
        const cv::Point center{random.uniform(0, size.width), random.uniform(0, size.height)};
        cv::circle(mask, center, cvRound(size.height * random.uniform(0.01, 0.03)), 255, cv::FILLED);
    }
    return mask;
}

// One wavy shape over a third of the picture.
inline cv::Mat1b silhouette(Size size) {
    return where(size, [&](int x, int y) {
        const double across = static_cast<double>(x) / size.width - 0.5;
        const double down = static_cast<double>(y) / size.height - 0.5;
        return std::hypot(across, down) < 0.33 + 0.12 * std::sin(7 * std::atan2(down, across));
    });
}

inline std::vector<Named> hard(Size size) {
    const int right = size.width - 1;
    const int bottom = size.height - 1;
    return {{"empty", where(size, [](int, int) { return false; })},
            {"full", where(size, [](int, int) { return true; })},
            {"chessboard", chessboard(size)},
            {"dots", where(size, [](int x, int y) { return x % 2 == 0 && y % 2 == 0; })},
            {"diagonals", where(size, [](int x, int y) { return (x + y) % 5 == 0; })},
            {"snake", snake(size)},
            {"comb", where(size, [&](int x, int y) { return x % 2 == 0 || y == bottom; })},
            {"rings", where(size,
                            [&](int x, int y) {
                                return std::min({x, y, right - x, bottom - y}) % 2 == 0;
                            })},
            {"silhouette", silhouette(size)},
            {"noise 41%", noise(size, 1, 0.41)},
            {"noise 59%", noise(size, 1, 0.59)},
            {"coarse noise", noise(size, 16, 0.7)}};
}

// The frame's luma, without a copy.
inline cv::Mat lumaOf(const Frame& frame) {
    const FrameLayout& layout = frame.layout;
    const cv::Mat padded(layout.size.height, layout.pitch(), layout.deep ? CV_16U : CV_8U, frame.lumaRow(0));
    return padded.colRange(0, layout.size.width);
}

// Random lumas, padding included: below 128 where the mask is set, and not below it elsewhere.
inline Frame darkOn(const cv::Mat1b& mask, const FrameAllocator& allocate, bool deep = false) {
    Frame frame = makeFrame({.size = {mask.cols, mask.rows}, .deep = deep}, allocate);
    cv::Mat1b bytes(1, static_cast<int>(frame.layout.bytes()), frame.lumaRow(0));
    cv::RNG random(2);
    random.fill(bytes, cv::RNG::UNIFORM, 0, 256);
    cv::Mat luma = lumaOf(frame);
    const int middle = deep ? 128 * 257 : 128;
    random.fill(luma, cv::RNG::UNIFORM, middle, deep ? 65536 : 256);
    cv::subtract(luma, middle, luma, mask);
    return frame;
}

}  // namespace blobscope::patterns
