// What a displayed frame costs before the swap: taking the view, drawing it in the default look, and
// waiting for the GPU. It needs a display.
#include <benchmark/benchmark.h>

#include <numbers>

#include "render/detected_views.hpp"

namespace blobscope::test {
namespace {

struct Load {
    Size picture;
    Size grid;
    int radius = 0;
};

constexpr Load crowd{{1920, 1080}, {40, 25}, 18};  // 1,000 blobs, a million points
constexpr Load fewLarge{{1280, 720}, {4, 2}, 75};
constexpr int framesPerLap = 60;

// All the discs go round once in two seconds, so every trail has its full length.
std::vector<View> oneLap(const DisplayDevice& display, const Load& load) {
    Detector detector(display.device);
    std::vector<View> views;
    for (int step = 0; step < framesPerLap; ++step) {
        const double angle = 2 * std::numbers::pi * step / framesPerLap;
        const Frame frame = discsFrame(*display.device, {.size = load.picture, .color = true}, load.grid,
                                       load.radius, {28 * std::cos(angle), 22 * std::sin(angle)});
        views.push_back(detectedView(detector, frame, darkPixels()));
    }
    return views;
}

void drawFrames(benchmark::State& state, const Load& load, Sharing sharing,
                const OverlaySettings& overlay = {}) {
    const HiddenWindow window;
    if (!window) return state.SkipWithError("there is no display");
    const DisplayDevice display = openDisplayDevice("", sharing);
    if (sharing != Sharing::off && !display.shared) return state.SkipWithError(display.reason.c_str());
    const std::vector<View> views = oneLap(display, load);
    Renderer renderer;
    renderer.setDevice(display);
    GlSurface surface;
    surface.begin(load.picture);

    std::int64_t frame = 0;
    double takeSeconds = 0;
    double hostSeconds = 0;  // until all is handed to GL
    const auto showNext = [&] {
        View view = views[frame % framesPerLap];
        const auto result = std::make_shared<FrameResult>(*view.result);
        result->time = fromSeconds(++frame / 30.0);
        view.result = result;
        const Clock::time_point start = Clock::now();
        renderer.take(view);
        takeSeconds += toSeconds(Clock::now() - start);
        renderer.draw({load.picture, wholeOf(load.picture)}, overlay);
        hostSeconds += toSeconds(Clock::now() - start);
        glFinish();
        return toSeconds(Clock::now() - start);
    };
    for (const View& view : views) {
        FrameResult result{.time = fromSeconds(++frame / 30.0), .tracks = view.result->tracks};
        renderer.take(viewOf(std::move(result)));
    }
    showNext();
    takeSeconds = hostSeconds = 0;
    while (state.KeepRunning()) state.SetIterationTime(showNext());

    state.counters["take_ms"] = {takeSeconds * 1000, benchmark::Counter::kAvgIterations};
    state.counters["host_ms"] = {hostSeconds * 1000, benchmark::Counter::kAvgIterations};
    state.counters["blobs"] = views[0].result->tracks.size();
    for (const Run& run : views[0].result->points) state.counters["points"] += run.length;
    state.SetLabel(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

OverlaySettings only(bool OverlaySettings::*layer) {
    OverlaySettings overlay = noLayers();
    overlay.*layer = true;
    return overlay;
}

void timeInMilliseconds(benchmark::internal::Benchmark* benchmark) {
    benchmark->UseManualTime()->Iterations(2 * framesPerLap)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(drawFrames, crowd1080pShared, crowd, Sharing::automatic)->Apply(timeInMilliseconds);
BENCHMARK_CAPTURE(drawFrames, crowd1080pCopied, crowd, Sharing::off)->Apply(timeInMilliseconds);
BENCHMARK_CAPTURE(drawFrames, crowdPictureOnly, crowd, Sharing::automatic, noLayers())
    ->Apply(timeInMilliseconds);
BENCHMARK_CAPTURE(drawFrames, crowdPointsOnly, crowd, Sharing::automatic, only(&OverlaySettings::points))
    ->Apply(timeInMilliseconds);
BENCHMARK_CAPTURE(drawFrames, crowdOutlinesOnly, crowd, Sharing::automatic, only(&OverlaySettings::outlines))
    ->Apply(timeInMilliseconds);
BENCHMARK_CAPTURE(drawFrames, crowdTrailsOnly, crowd, Sharing::automatic, only(&OverlaySettings::trails))
    ->Apply(timeInMilliseconds);
BENCHMARK_CAPTURE(drawFrames, few720pCopied, fewLarge, Sharing::off)->Apply(timeInMilliseconds);

}  // namespace
}  // namespace blobscope::test

BENCHMARK_MAIN();
