#pragma once

#include <opencv2/imgproc.hpp>
#include <vector>

#include "track/observation.hpp"

namespace blobscope {

struct Figure {
    Vec2 center;
    Ellipse ellipse{0, 30, 16};
    int luma = 100;
};

// Blobs and runs of painted figures, labelled by OpenCV. Luma 0 is the background, and so erases.
struct PaintedFrame {
    PaintedFrame(const std::vector<Figure>& figures, Size pictureSize) : size(pictureSize) {
        cv::Mat1b picture(size.height, size.width, uchar{0});
        for (const auto& [center, ellipse, luma] : figures) {
            const cv::RotatedRect shape(cv::Point2d(center.x, center.y),
                                        cv::Size2d(ellipse.major, ellipse.minor),
                                        ellipse.angle * 180 / CV_PI);
            cv::ellipse(picture, shape, luma, cv::FILLED);
        }
        cv::Mat1i labels;
        cv::Mat1i stats;
        cv::Mat centers;
        const int count = cv::connectedComponentsWithStats(picture, labels, stats, centers);
        for (int label = 1; label < count; ++label) {
            const cv::Rect box(stats(label, 0), stats(label, 1), stats(label, 2), stats(label, 3));
            const cv::Mat mask = labels(box) == label;
            const cv::Moments m = cv::moments(mask, true);
            blobs.push_back({.center = {box.x + m.m10 / m.m00, box.y + m.m01 / m.m00},
                             .box = {box.x, box.y, box.width, box.height},
                             .spread = {m.mu20 / m.m00 + 1.0 / 12, m.mu11 / m.m00, m.mu02 / m.m00 + 1.0 / 12},
                             .area = static_cast<std::uint32_t>(m.m00),
                             .meanLuma = static_cast<float>(cv::mean(picture(box), mask)[0])});
        }
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                if (labels(y, x) == 0) continue;
                if (x == 0 || labels(y, x - 1) == 0)
                    runs.push_back(
                        {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), 0, labels(y, x) - 1U});
                ++runs.back().length;
            }
        }
    }

    Observation at(Time time) const { return {time, size, blobs, runs}; }

    Size size;
    std::vector<Blob> blobs;
    std::vector<Run> runs;
};

}  // namespace blobscope
