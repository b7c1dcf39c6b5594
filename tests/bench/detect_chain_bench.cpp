// The whole chain of each preset, from a frame in host memory to its blobs, as CSV in microseconds.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <numeric>
#include <opencv2/video/background_segm.hpp>
#include <regex>

#include "bench/timing.hpp"
#include "compute/device.hpp"
#include "detect/detector.hpp"
#include "detect/footage.hpp"
#include "detect/mask_patterns.hpp"
#include "detect/quantile.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

// Twenty shadows circle on a noisy, coloured wall.
std::vector<Frame> makeLoop(Size size, const FrameAllocator& allocate) {
    constexpr int length = 21;
    const cv::Mat1f wall = footage::wall(size);
    cv::Mat2f chroma;
    cv::merge(std::vector<cv::Mat>{8 * footage::texture(size, 9, 1), 8 * footage::texture(size, 9, 2)},
              chroma);
    std::vector<Frame> frames;
    for (int i = 0; i < length; ++i) {
        const double angle = 2 * CV_PI * i / length;
        const Vec2 swing = Vec2{std::cos(angle), std::sin(angle)} * (0.07 * size.height);
        std::vector<footage::Disc> discs;
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 5; ++column) {
                discs.push_back(
                    {toPixels({(column + 0.5) / 5, (row + 0.5) / 4}, size) + swing, 0.03 * size.height});
            }
        }
        frames.push_back(
            footage::frameOf(footage::withNoise(footage::withDiscs(wall, discs), 3, i), chroma, allocate));
    }
    return frames;
}

std::vector<std::pair<std::string, DetectSettings>> contenders() {
    std::vector<std::pair<std::string, DetectSettings>> all;
    for (const BuiltInPreset& preset : builtInPresets()) {
        all.emplace_back(preset.name, withPreset({}, std::string(preset.name)).detect);
    }
    all.emplace_back("level", DetectSettings{.mode = Mode::level});
    all.emplace_back("color", DetectSettings{.mode = Mode::color});
    for (const double radius : {1, 10, 50}) {
        all.emplace_back(fmt::format("local-{}%", radius),
                         DetectSettings{.mode = Mode::local, .radius = radius});
    }
    return all;
}

// Frames follow each other at once, so the learning from one is part of the next one's time.
std::string timeChain(Detector& detector, const std::vector<Frame>& loop, const DetectSettings& settings) {
    constexpr int warmUp = 40;
    constexpr int timed = 300;
    detector.start(Detector::wantsSamples(settings) ? loop : std::vector<Frame>(), settings);
    Detection found;
    std::vector<float> times;
    for (int i = 0; i < warmUp + timed; ++i) {
        Frame frame = loop[i % loop.size()];
        frame.time = fromSeconds(i / 30.0);
        const Clock::time_point start = Clock::now();
        detector.detect(frame, settings, {}, found);
        if (i >= warmUp)
            times.push_back(std::chrono::duration<float, std::micro>(Clock::now() - start).count());
    }
    return fmt::format("{},{:.0f},{:.0f},{:.0f}", found.blobs.size(),
                       std::accumulate(times.begin(), times.end(), 0.0) / timed, median(times),
                       quantile(times, 0.95));
}

cv::Mat bgrOf(const Frame& frame) {
    const Size half = frame.layout.chromaSize();
    cv::Mat bgr;
    cv::cvtColorTwoPlane(
        patterns::lumaOf(frame).clone(),
        cv::Mat(half.height, half.width, CV_8UC2, frame.chromaRow(0), frame.layout.pitch()).clone(), bgr,
        cv::COLOR_YUV2BGR_NV12);
    return bgr;
}

double timeOpenCvChain(const std::vector<Frame>& frames, bool color) {
    std::vector<cv::Mat> loop;
    loop.reserve(frames.size());
    for (const Frame& frame : frames) loop.push_back(color ? bgrOf(frame) : cv::Mat(patterns::lumaOf(frame)));
    const auto subtractor = cv::createBackgroundSubtractorMOG2(500, 16, false);
    cv::Mat mask, labels, stats, centers;
    std::size_t next = 0;
    const auto step = [&] {
        subtractor->apply(loop[next++ % loop.size()], mask);
        cv::morphologyEx(mask, mask, cv::MORPH_OPEN, cv::Mat());
        cv::connectedComponentsWithStats(mask, labels, stats, centers);
    };
    while (next < loop.size()) step();
    return medianMicroseconds(step);
}

int runChains(int argc, char** argv) {
    std::string wish;
    std::string only;
    CLI::App app("Times each preset's chain, and OpenCV's MOG2, opening and components.");
    app.add_option("--device", wish);
    app.add_option("--only", only, "A pattern for rows such as 1920,1080,auto");
    CLI11_PARSE(app, argc, argv);

    const auto device = std::make_shared<Device>(chooseDevice(wish));
    Detector detector(device);
    const std::regex pattern(only);
    fmt::print("width,height,chain,blobs,mean,median,p95\n");
    for (const Size size : {Size{640, 480}, {1920, 1080}, {3840, 2160}}) {
        std::vector<Frame> loop;
        const auto row = [&](const std::string& name, const auto& measure) {
            const std::string head = fmt::format("{},{},{}", size.width, size.height, name);
            if (!std::regex_search(head, pattern)) return;
            if (loop.empty()) loop = makeLoop(size, device->frameAllocator());
            fmt::print("{},{}\n", head, measure());
        };
        for (const auto& contender : contenders()) {
            row(contender.first, [&] { return timeChain(detector, loop, contender.second); });
        }
        for (const bool color : {true, false}) {
            row(color ? "opencv" : "opencv-grey",
                [&] { return fmt::format(",,{:.0f},", timeOpenCvChain(loop, color)); });
        }
    }
    return 0;
}

}  // namespace
}  // namespace blobscope

int main(int argc, char** argv) {
    try {
        return blobscope::runChains(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
