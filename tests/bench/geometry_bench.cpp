// Outlines from runs, beside OpenCV's from the mask, at 1080p.
#include <benchmark/benchmark.h>

#include "geometry/labelled_mask.hpp"

namespace blobscope {
namespace {

const cv::Size picture(1920, 1080);

cv::Mat1b discs(int count) {
    cv::Mat1b mask(picture, 0);
    cv::RNG random(1);
    for (int i = 0; i < count; ++i)
        cv::circle(mask, {random.uniform(0, picture.width), random.uniform(0, picture.height)},
                   random.uniform(8, 30), 255, cv::FILLED);
    return mask;
}

cv::Mat1b silhouette() {
    cv::Mat1b mask(picture, 0);
    cv::ellipse(mask, {960, 760}, {260, 300}, 0, 0, 360, 255, cv::FILLED);
    for (int finger = -2; finger <= 2; ++finger)
        cv::line(mask, {960, 760}, {960 + 290 * finger, 100 + 70 * finger * finger}, 255, 90);
    return mask;
}

// With hulls and tips, into a new list, as each frame's result is.
void traceRuns(benchmark::State& state, const cv::Mat1b& mask, double tolerance) {
    const LabelledMask blobs(mask);
    OutlineTracer tracer;
    for ([[maybe_unused]] auto frame : state) {
        std::vector<Outline> outlines;
        tracer.trace(blobs.runs, blobs.ids, blobs.connectivity, {.simplify = tolerance}, outlines);
        benchmark::DoNotOptimize(outlines.data());
    }
    state.counters["runs"] = static_cast<double>(blobs.runs.size());
}

void traceWithOpenCv(benchmark::State& state, const cv::Mat1b& mask) {
    for ([[maybe_unused]] auto frame : state) {
        std::vector<std::vector<cv::Point>> contours;
        cv::findContours(mask, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
        std::vector<cv::Point> points;
        for (const auto& contour : contours) {
            cv::approxPolyDP(contour, points, OutlineSettings().simplify, true);
            cv::convexHull(contour, points);
        }
    }
}

}  // namespace
}  // namespace blobscope

int main(int argc, char** argv) {
    using namespace blobscope;
    const std::pair<std::string, cv::Mat1b> scenes[] = {{"discs10", discs(10)},
                                                        {"discs200", discs(200)},
                                                        {"silhouette", silhouette()},
                                                        {"snake", snakeMask(picture)},
                                                        {"noise16", noiseMask(picture, 16, 50, 1)},
                                                        {"noise4", noiseMask(picture, 4, 50, 1)},
                                                        {"noise1", noiseMask(picture, 1, 50, 1)}};
    benchmark::SetDefaultTimeUnit(benchmark::kMicrosecond);
    for (const auto& [name, mask] : scenes) {
        benchmark::RegisterBenchmark((name + "/default").c_str(), traceRuns, mask,
                                     OutlineSettings().simplify);
        benchmark::RegisterBenchmark((name + "/exact").c_str(), traceRuns, mask, 0.0);
        benchmark::RegisterBenchmark((name + "/opencv").c_str(), traceWithOpenCv, mask);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
