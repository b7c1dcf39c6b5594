#include "detect/lighting.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "detect/quantile.hpp"

namespace blobscope {
namespace {

constexpr int probesPerCellSide = 4;
constexpr int probesPerCell = probesPerCellSide * probesPerCellSide;
constexpr float burntOut = 250;

// Subjects, black and burnt-out pixels say nothing about the light.
std::vector<Probe> tellingProbes(std::span<const Probe> probes, float unit) {
    std::vector<Probe> telling;
    telling.reserve(probes.size());
    for (const Probe& probe : probes) {
        const auto [darker, brighter] = std::minmax(probe.seen, probe.background);
        if (!probe.covered && darker > 8 * unit && brighter < burntOut) telling.push_back(probe);
    }
    return telling;
}

float gainAt(const Probe& probe) {
    return probe.seen / probe.background;
}

float misfit(const Probe& probe, float gain, float offset) {
    return std::abs(probe.seen - std::min(probe.background * gain + offset, 255.0F));
}

Lighting withNoise(std::span<const Probe> probes, float gain, float offset) {
    const float typical =
        roughMedian(probes, [&](const Probe& probe) { return misfit(probe, gain, offset); });
    return {.gain = gain, .offset = offset, .noise = 1.4826F * typical};
}

// The median finds the ground. The mean of what lies near it has no bias, which would add up under a
// subject at rest.
Lighting fitGain(std::span<const Probe> probes, float unit) {
    Lighting light = withNoise(probes, roughMedian(probes, gainAt), 0);
    double seen = 0;
    double background = 0;
    for (const Probe& probe : probes) {
        if (misfit(probe, light.gain, 0) > 3 * light.noise + 2 * unit) continue;
        seen += probe.seen;
        background += probe.background;
    }
    light.gain = static_cast<float>(seen / background);
    return light;
}

// Through the medians of the darkest and the brightest third: a camera's brightness control, or glare.
Lighting fitLine(std::vector<Probe> probes, float unit) {
    std::ranges::stable_sort(probes, {}, &Probe::background);
    const auto dark = std::span(probes).first(probes.size() / 3);
    const auto bright = std::span(probes).last(probes.size() / 3);
    const float run = roughMedian(bright, &Probe::background) - roughMedian(dark, &Probe::background);
    const float rise = roughMedian(bright, &Probe::seen) - roughMedian(dark, &Probe::seen);
    const float gain = run > 10 * unit ? std::clamp(rise / run, 0.25F, 4.0F) : 1;
    return withNoise(probes, gain, roughMedian(probes, [&](const Probe& probe) {
                         return probe.seen - gain * probe.background;
                     }));
}

template <typename Visit>
void forEachNeighbourPair(Visit visit) {
    constexpr int width = Lighting::grid.width;
    for (int cell = 0; cell < static_cast<int>(Lighting::grid.area()); ++cell) {
        if (cell % width > 0) visit(cell - 1, cell);
        if (cell >= width) visit(cell - width, cell);
    }
}

// Cells that tell nothing hold 0, and take their neighbours' mean. At least one tells.
void fillUnknownCells(std::vector<float>& gains) {
    while (std::ranges::count(gains, 0.0F) > 0) {
        std::vector<float> sums(gains.size());
        std::vector<int> counts(gains.size());
        forEachNeighbourPair([&](int a, int b) {
            sums[a] += gains[b];
            sums[b] += gains[a];
            counts[a] += gains[b] > 0;
            counts[b] += gains[a] > 0;
        });
        for (std::size_t cell = 0; cell < gains.size(); ++cell) {
            if (gains[cell] == 0 && counts[cell] > 0) gains[cell] = sums[cell] / counts[cell];
        }
    }
}

// Empty unless many cells have changed, and smoothly from one to the next: a subject has an edge.
std::vector<float> fitLamp(std::span<const Probe> probes, const Lighting& even, float tolerance, float unit) {
    std::vector<float> gains(Lighting::grid.area());
    std::size_t changed = 0;
    for (std::size_t cell = 0; cell < gains.size(); ++cell) {
        const auto telling = tellingProbes(probes.subspan(cell * probesPerCell, probesPerCell), unit);
        if (telling.size() < probesPerCell / 2) continue;
        gains[cell] = roughMedian(telling, gainAt);
        const float luma = roughMedian(telling, &Probe::background);
        changed += misfit({luma * gains[cell], luma}, even.gain, even.offset) > tolerance;
    }
    if (changed < gains.size() / 10) return {};
    fillUnknownCells(gains);
    float steepest = 0;
    forEachNeighbourPair([&](int a, int b) { steepest = std::max(steepest, std::abs(gains[a] - gains[b])); });
    const auto [least, most] = std::ranges::minmax(gains);
    return steepest < (most - least) / 2 ? gains : std::vector<float>();
}

// Among the probes that no subject covered.
float unexplainedShare(std::span<const Probe> probes, const Lighting& light, float tolerance) {
    int open = 0;
    int unexplained = 0;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        if (probes[i].covered) continue;
        const float gain = light.cellGains.empty() ? light.gain : light.cellGains[i / probesPerCell];
        ++open;
        unexplained += misfit(probes[i], gain, light.offset) > tolerance;
    }
    return static_cast<float>(unexplained) / std::max(open, 1);
}

}  // namespace

std::vector<int> probePlaces(Size size) {
    constexpr Size lattice{Lighting::grid.width * probesPerCellSide,
                           Lighting::grid.height * probesPerCellSide};
    std::minstd_rand random;  // the standard fixes its sequence
    const auto scatter = [&](int step, int steps, int length) {
        return (step * length + static_cast<int>(random() % length)) / steps;
    };
    std::vector<int> places(lattice.area());
    for (int i = 0; i < std::ssize(places); ++i) {
        const int cell = i / probesPerCell;
        const int column = cell % Lighting::grid.width * probesPerCellSide + i % probesPerCellSide;
        const int row =
            cell / Lighting::grid.width * probesPerCellSide + i % probesPerCell / probesPerCellSide;
        const int x = scatter(column, lattice.width, size.width);
        places[i] = scatter(row, lattice.height, size.height) * FrameLayout{size}.pitch() + x;
    }
    return places;
}

std::optional<Lighting> lightOutOfRange(std::span<const Probe> probes, float dimming, float unit) {
    const auto level = [&](float Probe::*luma, double share) { return roughQuantile(probes, share, luma); };
    const auto gain = [&](double share) {
        return roughQuantile(
            probes, share, [&](const Probe& probe) { return probe.seen / std::max(probe.background, unit); });
    };
    const float highlights = level(&Probe::seen, 0.75);
    if (highlights < 16 * unit) {
        const float usual = level(&Probe::background, 0.75) / dimming;
        if (usual > 16 * unit && highlights < usual / 2)
            return Lighting{.gain = gain(0.5), .outOfRange = true};
    } else if (highlights >= burntOut && level(&Probe::seen, 0.1) >= burntOut &&
               level(&Probe::background, 0.5) < 0.9F * burntOut) {
        // White caps the gain that a pixel shows, and caps it least where the background is dark.
        return Lighting{.gain = gain(0.98), .outOfRange = true};
    }
    return std::nullopt;
}

Lighting fitEvenLighting(std::span<const Probe> probes, float unit) {
    const std::vector<Probe> telling = tellingProbes(probes, unit);
    // On a black or white ground only the subjects would tell.
    const auto open = static_cast<std::size_t>(std::ranges::count(probes, false, &Probe::covered));
    const bool measurable = telling.size() > std::max(open / 5, probes.size() / 20);
    return measurable ? fitGain(telling, unit) : withNoise(probes, 1, 0);
}

Lighting fitLighting(std::span<const Probe> probes, float usualNoise, float unit) {
    const float tolerance = 3 * usualNoise + 4 * unit;
    Lighting light = fitEvenLighting(probes, unit);
    if (unexplainedShare(probes, light, tolerance) < 0.08F) return light;

    if (const auto telling = tellingProbes(probes, unit); telling.size() > probes.size() / 5) {
        if (const Lighting line = fitLine(telling, unit); line.noise < 0.7F * light.noise) light = line;
        if (auto gains = fitLamp(probes, light, tolerance, unit); !gains.empty()) {
            light = {.cellGains = std::move(gains), .noise = usualNoise};
        }
    }
    light.newScene = unexplainedShare(probes, light, 2 * tolerance) > 0.6F;
    return light;
}

}  // namespace blobscope
