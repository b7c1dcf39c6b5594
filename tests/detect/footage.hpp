#pragma once

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/frame.hpp"

// Synthetic footage for the segmentation's tests and benchmark.
namespace blobscope::footage {

// `luma` is 0 to 255. A deep frame keeps its decimals.
inline Frame frameOf(const cv::Mat1f& luma, const FrameAllocator& allocate, bool deep = false) {
    Frame frame = makeFrame({.size = {luma.cols, luma.rows}, .deep = deep}, allocate);
    // Row padding may hold anything.
    std::ranges::fill(frame.memory->bytes(), 0xA5);
    const cv::Mat plane(luma.size(), deep ? CV_16U : CV_8U, frame.memory->bytes().data(),
                        frame.layout.lumaBytes() / luma.rows);
    luma.convertTo(plane, plane.type(), deep ? 257 : 1);
    return frame;
}

// `chroma` is Cb and Cr about 0, at the luma's size.
inline Frame frameOf(const cv::Mat1f& luma, const cv::Mat2f& chroma, const FrameAllocator& allocate) {
    Frame frame = makeFrame({.size = {luma.cols, luma.rows}, .color = true}, allocate);
    std::ranges::fill(frame.memory->bytes(), 0xA5);
    const auto pitch = static_cast<std::size_t>(frame.layout.pitch());
    luma.convertTo(cv::Mat(luma.size(), CV_8U, frame.lumaRow(0), pitch), CV_8U);
    const Size half = frame.layout.chromaSize();
    cv::Mat2f shrunk;
    cv::resize(chroma, shrunk, {half.width, half.height}, 0, 0, cv::INTER_AREA);
    shrunk.convertTo(cv::Mat(shrunk.size(), CV_8UC2, frame.chromaRow(0), pitch), CV_8U, 1, 128);
    return frame;
}

// A random field with mean 0, deviation 1 and features about `grain` wide.
inline cv::Mat1f texture(Size size, double grain, int seed) {
    cv::Mat1f field(size.height, size.width);
    cv::RNG(seed + 1).fill(field, cv::RNG::NORMAL, 0, 1);
    cv::GaussianBlur(field, field, {}, grain);
    return field * (std::sqrt(size.area()) / cv::norm(field));
}

// Bright in the middle and dim at the edges.
inline cv::Mat1f wall(Size size) {
    const cv::Mat down = cv::getGaussianKernel(size.height, size.height * 0.5, CV_32F);
    const cv::Mat across = cv::getGaussianKernel(size.width, size.width * 0.35, CV_32F).t();
    const cv::Mat lamp = cv::repeat(down, 1, size.width).mul(cv::repeat(across, size.height, 1));
    cv::Mat1f picture;
    cv::normalize(lamp, picture, 70, 190, cv::NORM_MINMAX);
    return picture;
}

struct Disc {
    Vec2 center;
    double radius = 12;
    float shade = 0.4F;  // times the light behind it
};

inline cv::Mat1f withDiscs(const cv::Mat1f& ground, const std::vector<Disc>& discs) {
    cv::Mat1f shades(ground.size(), 1);
    for (const Disc& disc : discs) {
        cv::circle(shades, {cvRound(disc.center.x), cvRound(disc.center.y)}, cvRound(disc.radius), disc.shade,
                   cv::FILLED);
    }
    return ground.mul(shades);
}

inline cv::Mat1f withNoise(const cv::Mat1f& picture, double deviation, int seed) {
    cv::Mat1f noise(picture.size());
    cv::RNG(seed + 1).fill(noise, cv::RNG::NORMAL, 0, deviation);
    return picture + noise;
}

}  // namespace blobscope::footage
