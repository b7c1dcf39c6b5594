#include "detect/survey.hpp"

#include <array>
#include <numeric>

#include "detect/quantile.hpp"

namespace blobscope {

LumaRange Survey::extent() const {
    if (lows.empty()) return {};
    return {std::ranges::min(lows), std::ranges::max(highs)};
}

double Survey::usualSpan() const {
    std::vector<float> spans = highs;
    std::ranges::transform(spans, lows, spans.begin(), std::minus());
    return median(std::move(spans));
}

double Survey::noise(double ground, double least) const {
    std::vector<float> distances = samples;
    for (float& distance : distances) distance = std::abs(distance - ground);
    // The median resists subjects but misses that some parts of a picture are noisier, so it only starts.
    double deviation = std::max(1.4826 * roughMedian(distances), least);
    for (int round = 0; round < 2; ++round) {
        double squares = 0;
        int count = 0;
        for (const float distance : distances) {
            if (distance > 4 * deviation) continue;
            squares += distance * distance;
            ++count;
        }
        deviation = std::max(std::sqrt(squares / std::max(count, 1)), least);
    }
    return deviation;
}

double Survey::contrast(Polarity side, double ground, double floor) const {
    // Weighted by their squares, so that halos and stray noise count for little.
    double weights = 0;
    double sum = 0;
    for (const float extreme : side == Polarity::dark ? lows : highs) {
        const double peak = side == Polarity::dark ? ground - extreme : extreme - ground;
        if (peak <= floor) continue;
        weights += peak * peak;
        sum += peak * peak * peak;
    }
    return weights > 0 ? sum / weights : 0;
}

Survey::Split Survey::split() const {
    const auto [lowest, highest] = extent();
    if (highest <= lowest) return {lowest, 0};
    struct Bin {
        double count = 0;
        double sum = 0;
    };
    std::array<Bin, 256> bins{};
    const auto count = static_cast<double>(samples.size());
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / std::max(count, 1.0);
    double variance = 0;
    for (const float sample : samples) {
        Bin& bin = bins[static_cast<std::size_t>(
            std::clamp((sample - lowest) / (highest - lowest), 0.0, 1.0) * 255)];
        bin.count += 1;
        bin.sum += sample - mean;
        variance += (sample - mean) * (sample - mean);
    }
    Split best{mean, 0};
    Bin below;
    for (const Bin& bin : bins) {
        below = {below.count + bin.count, below.sum + bin.sum};
        if (below.count == 0 || below.count == count) continue;
        const double darkMean = below.sum / below.count;
        const double brightMean = -below.sum / (count - below.count);
        const double clarity = below.sum * (darkMean - brightMean) / variance;
        if (clarity > best.clarity) best = {mean + (darkMean + brightMean) / 2, clarity};
    }
    return best;
}

Survey Surveyor::survey(const Signal& signal, const cl::Buffer& region) {
    constexpr Size finestGrid{64, 32};
    constexpr int leastRows = 360;
    const Formula& formula = signal.formula;
    const int spans = divideUp(formula.width, spanWidth);
    const cl_int2 shape{{divideUp(spans, finestGrid.width), divideUp(formula.height, finestGrid.height)}};
    const Size grid{divideUp(spans, shape.s[0]), divideUp(formula.height, shape.s[1])};

    std::vector<std::array<cl_float, 4>> tiles(grid.area());
    kernels_.reserve(tiles_, std::span(tiles).size_bytes());
    kernels_.run("surveySignal", grid.width, grid.height, formula, signal.pixels, signal.plane, region, shape,
                 std::max(formula.height / leastRows, 1), grid.width, tiles_);
    kernels_.read(tiles_, tiles);

    Survey result;
    result.lows.reserve(tiles.size());
    result.highs.reserve(tiles.size());
    result.samples.reserve(2 * tiles.size());
    for (const auto& [low, high, first, second] : tiles) {
        if (low > high) continue;
        result.lows.push_back(low / stepsPerLuma);
        result.highs.push_back(high / stepsPerLuma);
        for (const float sample : {first, second}) {
            if (!std::isnan(sample)) result.samples.push_back(sample / stepsPerLuma);
        }
    }
    return result;
}

}  // namespace blobscope
