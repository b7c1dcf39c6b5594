// The tracker's time per frame.
#include <benchmark/benchmark.h>

#include <cmath>
#include <numbers>
#include <random>

#include "settings/settings.hpp"
#include "track/look_ahead.hpp"
#include "track/painted_frame.hpp"
#include "track/tracker.hpp"

namespace blobscope {
namespace {

constexpr int loopFrames = 60;

void play(benchmark::State& state, const std::vector<PaintedFrame>& frames,
          const TrackSettings& settings = {}) {
    Tracker tracker;
    std::vector<Track> tracks;
    std::vector<TrackId> blobIds;
    std::size_t shown = 0;
    const auto step = [&] {
        tracker.update(frames[shown % frames.size()].at(fromSeconds(shown / 30.0)), settings, tracks,
                       blobIds);
        ++shown;
    };
    while (shown < frames.size()) step();
    for ([[maybe_unused]] auto iteration : state) step();
    state.counters["blobs"] = blobIds.size();
    state.counters["tracks"] = tracks.size();
    state.counters["merged"] = std::ranges::count(tracks, TrackState::merged, &Track::state);
}

// A whole file, by the frame.
void lookAhead(benchmark::State& state, const std::vector<PaintedFrame>& frames) {
    const auto settings = std::make_shared<Settings>();
    LookAhead tracker;
    std::size_t shown = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const PaintedFrame& frame = frames[shown % frames.size()];
        tracker.push(std::make_shared<FrameResult>(FrameResult{.time = fromSeconds(shown++ / 30.0),
                                                               .size = frame.size,
                                                               .settings = settings,
                                                               .blobs = frame.blobs,
                                                               .runs = frame.runs}));
        if (static_cast<benchmark::IterationCount>(shown) == state.max_iterations) tracker.finish();
        while (tracker.pop()) {
        }
    }
}

// Figures on a grid, each going round its own circle, whose radius is a share of the grid's spacing.
std::vector<PaintedFrame> circling(int count, double orbit) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const double spacing = count <= 1000 ? 100 : 12;
    const int side = static_cast<int>((columns + 2) * spacing);
    std::vector<PaintedFrame> frames;
    for (int frame = 0; frame < loopFrames; ++frame) {
        std::mt19937 random(1);
        std::uniform_real_distribution share(0.0, 1.0);
        std::vector<Figure> figures;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * (share(random) + 1.0 * frame / loopFrames);
            const auto [row, column] = std::div(i, columns);
            const Vec2 place = Vec2{column + 1.5, row + 1.5} + Vec2{std::cos(angle), std::sin(angle)} * orbit;
            figures.push_back(
                {place * spacing, {angle, spacing * (0.2 + 0.1 * share(random)), spacing * 0.15}});
        }
        frames.emplace_back(figures, Size{side, side});
    }
    return frames;
}

// Ever new specks at 1080p.
std::vector<PaintedFrame> noise(int specks) {
    std::mt19937 random(1);
    std::vector<PaintedFrame> frames;
    for (int frame = 0; frame < 12; ++frame) {
        std::vector<Figure> figures(specks);
        for (Figure& figure : figures)
            figure = {{1.0 * (random() % 1920), 1.0 * (random() % 1080)}, {0, 0, 0}};
        frames.emplace_back(figures, Size{1920, 1080});
    }
    return frames;
}

void apart(benchmark::State& state) {
    play(state, circling(state.range(), 0.2));
}

void crossing(benchmark::State& state) {
    play(state, circling(state.range(), 0.6));
}

void crossingInFile(benchmark::State& state) {
    lookAhead(state, circling(state.range(), 0.6));
}

void pureNoise(benchmark::State& state) {
    play(state, noise(state.range()));
}

void untracked(benchmark::State& state) {
    play(state, noise(state.range()), {.enabled = false});
}

BENCHMARK(apart)
    ->Arg(100)
    ->Arg(10'000)
    ->Arg(40'000)
    ->Iterations(5 * loopFrames)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(crossing)->Arg(100)->Arg(10'000)->Iterations(5 * loopFrames)->Unit(benchmark::kMicrosecond);
BENCHMARK(crossingInFile)
    ->Arg(100)
    ->Arg(1000)
    ->Arg(10'000)
    ->Iterations(10 * loopFrames)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(pureNoise)->Arg(300'000)->Iterations(12)->Unit(benchmark::kMicrosecond);
BENCHMARK(untracked)->Arg(300'000)->Iterations(12)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace blobscope

BENCHMARK_MAIN();
