// Files go to the temporary folder; TMPDIR picks the disk.

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <opencv2/imgproc.hpp>

#include "geometry/outlines.hpp"
#include "output/file_outputs.hpp"
#include "output/recording_reader.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

struct ScratchFile {
    explicit ScratchFile(const std::string& ending)
        : path(std::filesystem::temp_directory_path() /
               fmt::format("blobscope-bench-{}{}", getpid(), ending)) {}
    ~ScratchFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
    std::filesystem::path path;
};

FrameResult resultOf(const cv::Mat& mask) {
    cv::Mat1i labels;
    cv::Mat1i stats;
    cv::Mat1d centers;
    const int count = cv::connectedComponentsWithStats(mask, labels, stats, centers);
    FrameResult result{.size = {mask.cols, mask.rows}, .settings = std::make_shared<Settings>()};
    for (int id = 1; id < count; ++id) {
        const Vec2 center{centers(id, 0) + 0.123, centers(id, 1) + 0.456};
        result.blobIds.push_back(id);
        result.tracks.push_back({.id = id,
                                 .center = center,
                                 .box = {stats(id, 0), stats(id, 1), stats(id, 2), stats(id, 3)},
                                 .ellipse = {0.3, center.x / 9, center.y / 9},
                                 .area = static_cast<std::uint32_t>(stats(id, 4)),
                                 .meanLuma = 41.7F,
                                 .velocity = center * 0.1,
                                 .heading = 0.3,
                                 .age = fromSeconds(1.7)});
    }
    for (std::uint16_t y = 0; y < mask.rows; ++y) {
        for (std::uint16_t x = 0; x < mask.cols; ++x) {
            if (labels(y, x) == 0) continue;
            if (x == 0 || labels(y, x - 1) == 0) result.points.push_back({x, y, 0, labels(y, x) - 1U});
            ++result.points.back().length;
        }
    }
    OutlineTracer().trace(result.points, result.blobIds, Connectivity::eight, {}, result.outlines);
    return result;
}

// A hand over a fifth of the picture.
FrameResult silhouette() {
    cv::Mat mask = cv::Mat::zeros(1080, 1920, CV_8U);
    cv::circle(mask, {960, 740}, 250, 255, cv::FILLED);
    for (const double angle : {-1.3, -0.6, -0.1, 0.4, 0.9, 3.1}) {
        cv::line(mask, {960, 740}, cv::Point2d(960 + 660 * std::sin(angle), 740 - 660 * std::cos(angle)), 255,
                 95);
    }
    return resultOf(mask);
}

FrameResult discs(int count) {
    cv::Mat mask = cv::Mat::zeros(1080, 1920, CV_8U);
    cv::RNG random(1);
    for (int disc = 0; disc < count; ++disc) {
        cv::circle(mask, {random.uniform(0, 1920), random.uniform(0, 1080)}, random.uniform(8, 24), 255,
                   cv::FILLED);
    }
    return resultOf(mask);
}

void writeFrames(Content content, const std::string& path, const FrameResult& scene, std::int64_t frames) {
    const auto sink = claimFileOutput(content, path, true, {})({.settings = scene.settings}, nullptr);
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        auto result = std::make_shared<FrameResult>(scene);
        result->frame = frame;
        result->time = fromSeconds(static_cast<double>(frame) / 30);
        sink->push({}, result, Pace::unhurried);
    }
    sink->close();
}

// From opening to closing. Items are points for a points file, and frames for the others.
void output(benchmark::State& state, Content content, const char* ending, const FrameResult& scene,
            int frames) {
    const ScratchFile file(ending);
    for ([[maybe_unused]] auto round : state) {
        state.PauseTiming();
        std::filesystem::remove(file.path);
        state.ResumeTiming();
        writeFrames(content, file.path, scene, frames);
    }
    std::int64_t points = 0;
    for (const Run& run : scene.points) points += run.length;
    state.SetItemsProcessed(state.iterations() * frames * (content == Content::points ? points : 1));
    state.counters["bytes/frame"] = static_cast<double>(file_size(file.path)) / frames;
    state.counters["points/frame"] = static_cast<double>(points);
}

void openAndSeekInAMillionFrames(benchmark::State& state) {
    constexpr int frames = 1'000'000;
    const ScratchFile file(".blobs");
    writeFrames(Content::recording, file.path, resultOf(cv::Mat::eye(8, 8, CV_8U)), frames);
    cv::RNG random(1);
    for ([[maybe_unused]] auto round : state) {
        RecordingReader reader(file.path);
        reader.seek(fromSeconds(random.uniform(0, frames) / 30.0));
        FrameResult result;
        benchmark::DoNotOptimize(reader.read({.points = true, .outlines = true}, result));
    }
}

void addOutput(const char* name, Content content, const char* ending, const FrameResult& scene, int frames) {
    benchmark::RegisterBenchmark(fmt::format("{}{}", name, ending).c_str(), output, content, ending, scene,
                                 frames)
        ->MeasureProcessCPUTime()
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

}  // namespace
}  // namespace blobscope

int main(int argc, char** argv) {
    using namespace blobscope;
    benchmark::Initialize(&argc, argv);
    const FrameResult hand = silhouette();
    const FrameResult crowd = discs(200);
    for (const char* ending : {".csv", ".npz", ".ply"})
        addOutput("points/silhouette", Content::points, ending, hand, 20);
    addOutput("points/200 discs", Content::points, ".csv", crowd, 50);
    addOutput("blobs/200 discs", Content::blobs, ".csv", crowd, 1000);
    addOutput("outlines/200 discs", Content::outlines, ".jsonl", crowd, 1000);
    addOutput("recording/silhouette", Content::recording, ".blobs", hand, 1000);
    addOutput("recording/10 discs", Content::recording, ".blobs", discs(10), 1000);
    addOutput("recording/200 discs", Content::recording, ".blobs", crowd, 1000);
    addOutput("one frame", Content::blobs, ".csv", hand, 1);
    addOutput("one frame", Content::recording, ".blobs", hand, 1);
    benchmark::RegisterBenchmark("open and seek/a million frames", openAndSeekInAMillionFrames)
        ->Iterations(200)
        ->Unit(benchmark::kMillisecond);
    benchmark::RunSpecifiedBenchmarks();
}
