#include "detect/label_reference.hpp"

#include <fmt/core.h>

#include <opencv2/imgproc.hpp>

namespace blobscope::reference {
namespace {

cv::Mat1b withHolesFilled(const cv::Mat1b& mask, int connectivity) {
    cv::Mat1b framed;
    cv::copyMakeBorder(mask, framed, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
    cv::floodFill(framed, {0, 0}, 1, nullptr, 0, 0, connectivity == 8 ? 4 : 8);
    return framed(cv::Rect(1, 1, mask.cols, mask.rows)) != 1;
}

Blob measurePixels(const std::vector<cv::Point>& pixels, const Frame& frame) {
    const auto area = static_cast<double>(pixels.size());
    const cv::Rect box = cv::boundingRect(pixels);
    const cv::Scalar center = cv::mean(pixels);
    Spread spread{1.0 / 12, 0, 1.0 / 12};
    double luma = 0;
    for (const cv::Point pixel : pixels) {
        const Vec2 offset{pixel.x - center[0], pixel.y - center[1]};
        spread.xx += offset.x * offset.x / area;
        spread.xy += offset.x * offset.y / area;
        spread.yy += offset.y * offset.y / area;
        luma += frame.lumaAt(pixel.x, pixel.y) / area;
    }
    return {{center[0], center[1]},
            {box.x, box.y, box.width, box.height},
            spread,
            static_cast<std::uint32_t>(pixels.size()),
            static_cast<float>(luma)};
}

// `blobs` is -1 outside.
std::vector<Run> runsOfImage(const cv::Mat1i& blobs) {
    std::vector<Run> runs;
    for (int y = 0; y < blobs.rows; ++y) {
        for (int x = 0; x < blobs.cols; ++x) {
            if (blobs(y, x) < 0) continue;
            if (x == 0 || blobs(y, x - 1) < 0) {
                runs.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y), 0,
                                static_cast<std::uint32_t>(blobs(y, x))});
            }
            ++runs.back().length;
        }
    }
    return runs;
}

bool agreeWithinRounding(const Blob& a, const Blob& b) {
    const auto near = [](double x, double y) { return std::abs(x - y) <= 1e-6 * (1 + std::abs(y)); };
    return a.area == b.area && a.box == b.box && near(a.center.x, b.center.x) &&
           near(a.center.y, b.center.y) && near(a.spread.xx, b.spread.xx) && near(a.spread.xy, b.spread.xy) &&
           near(a.spread.yy, b.spread.yy) && near(a.meanLuma, b.meanLuma);
}

}  // namespace

Detection label(const cv::Mat1b& mask, const Frame& frame, const DetectSettings& settings) {
    const int connectivity = settings.connectivity == Connectivity::eight ? 8 : 4;
    const cv::Mat1b solid = settings.fillHoles ? withHolesFilled(mask, connectivity) : mask;
    cv::Mat1i labels;
    std::vector<std::vector<cv::Point>> components(cv::connectedComponents(solid, labels, connectivity));
    std::vector<int> rasterOrder;
    for (int y = 0; y < mask.rows; ++y) {
        for (int x = 0; x < mask.cols; ++x) {
            if (labels(y, x) == 0) continue;
            if (components[labels(y, x)].empty()) rasterOrder.push_back(labels(y, x));
            components[labels(y, x)].emplace_back(x, y);
        }
    }

    Detection found;
    cv::Mat1i blobs(mask.size(), -1);
    for (const int component : rasterOrder) {
        const std::vector<cv::Point>& pixels = components[component];
        const auto area = std::ssize(pixels);
        if (area < settings.minArea.value_or(0) || (settings.maxArea > 0 && area > settings.maxArea))
            continue;
        for (const cv::Point pixel : pixels) blobs(pixel) = static_cast<int>(found.blobs.size());
        found.blobs.push_back(measurePixels(pixels, frame));
    }
    found.runs = runsOfImage(blobs);
    if (settings.pointSet == PointSet::edge) {
        cv::Mat1b interior;
        cv::erode(solid, interior, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}), {-1, -1}, 1,
                  cv::BORDER_CONSTANT, 0);
        blobs.setTo(-1, interior);
    }
    found.points = runsOfImage(blobs);
    return found;
}

std::string firstDifference(const Detection& got, const Detection& wanted) {
    if (got.blobs.size() != wanted.blobs.size()) {
        return fmt::format("{} blobs, not {}", got.blobs.size(), wanted.blobs.size());
    }
    for (std::size_t i = 0; i < got.blobs.size(); ++i) {
        if (!agreeWithinRounding(got.blobs[i], wanted.blobs[i])) return fmt::format("blob {} differs", i);
    }
    if (got.runs != wanted.runs) return "the runs differ";
    return got.points == wanted.points ? "" : "the points differ";
}

}  // namespace blobscope::reference
