#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "analysis/analyzer.hpp"
#include "cli/commands.hpp"
#include "cli/signals.hpp"
#include "compute/device.hpp"
#include "media/source.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

struct BenchJob {
    std::string_view title;
    std::string_view preset;
    Needs needs;
};

constexpr std::array<BenchJob, 4> benchJobs{{{"raw, blobs", "raw", {}},
                                             {"raw, points", "raw", {.points = true}},
                                             {"auto, tracks", "auto", {}},
                                             {"auto, outlines", "auto", {.outlines = true}}}};
constexpr std::array<Size, 3> benchSizes{{{640, 480}, {1920, 1080}, {3840, 2160}}};
constexpr int benchFrames = 60;

Frame resized(const Frame& original, Size size, const FrameAllocator& allocate) {
    Frame frame = makeFrame({.size = size, .color = original.layout.color}, allocate);
    const Size from = original.layout.size;
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* in = original.lumaRow(y * from.height / size.height);
        std::uint8_t* out = frame.lumaRow(y);
        for (int x = 0; x < size.width; ++x) out[x] = in[x * from.width / size.width];
    }
    const Size chroma = frame.layout.color ? frame.layout.chromaSize() : Size();
    for (int y = 0; y < chroma.height; ++y) {
        const std::uint8_t* in = original.chromaRow(y * from.height / size.height);
        std::uint8_t* out = frame.chromaRow(y);
        for (int x = 0; x < chroma.width; ++x)
            std::copy_n(in + 2 * (x * from.width / size.width), 2, out + 2 * x);
    }
    frame.index = original.index;
    frame.time = original.time;
    return frame;
}

// The median, so that building the kernels does not count.
float millisecondsPerFrame(const std::shared_ptr<Device>& device, const BenchJob& job, Size size) {
    const auto settings = std::make_shared<const Settings>(withBuiltInPreset({}, job.preset));
    const std::unique_ptr<Source> demo = openSource("demo", {});
    TrackingStage tracking;
    Analyzer analyzer(device, tracking);
    std::vector<Frame> samples =
        Detector::wantsSamples(settings->detect) ? demo->sample() : std::vector<Frame>();
    for (Frame& sample : samples) sample = resized(sample, size, allocateHostMemory);
    analyzer.relearn(samples, settings->detect);

    std::vector<float> times;
    while (times.size() < benchFrames) {
        const std::optional<Frame> original =
            demo->read(allocateHostMemory, Detector::wantsColor(settings->detect));
        if (!original || interrupted()) throw Error("the measurement was stopped");
        const Frame frame = resized(*original, size, device->frameAllocator());
        const Clock::time_point start = Clock::now();
        analyzer.process(frame, {frame.index, frame.time}, settings, job.needs);
        analyzer.learn();
        times.push_back(toMilliseconds(Clock::now() - start));
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

int runBench(const std::string& wish) {
    const auto device = std::make_shared<Device>(chooseDevice(wish));
    fmt::print("{}\nMilliseconds from a decoded frame of the demo to its results, median of {}\n\n{:<16}",
               device->info().name, benchFrames, "");
    for (const Size size : benchSizes) fmt::print("{:>12}", fmt::format("{}x{}", size.width, size.height));
    for (const BenchJob& job : benchJobs) {
        fmt::print("\n{:<16}", job.title);
        for (const Size size : benchSizes) {
            fmt::print("{:>12.3f}", millisecondsPerFrame(device, job, size));
            std::fflush(stdout);
        }
    }
    fmt::print("\n");
    return exitDone;
}

}  // namespace

Command benchCommand(CLI::App& app) {
    const auto wish = std::make_shared<std::string>();
    app.add_option("--device", *wish, "cpu, gpu or part of an OpenCL device's name");
    return [wish] { return runBench(*wish); };
}

}  // namespace blobscope
