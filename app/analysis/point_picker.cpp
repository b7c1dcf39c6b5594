#include "analysis/point_picker.hpp"

#include <algorithm>

namespace blobscope {
namespace {

int endOf(const Run& run) {
    return run.x + static_cast<int>(run.length);
}

Run partOf(const Run& run, int from, int to) {
    return {static_cast<std::uint16_t>(from), run.y, static_cast<std::uint32_t>(to - from), run.blob};
}

// Drops the runs that end before this pixel. False if its row has no more.
bool skipToPixel(std::span<const Run>& runs, int x, int y) {
    while (!runs.empty() && (runs[0].y < y || (runs[0].y == y && endOf(runs[0]) <= x)))
        runs = runs.subspan(1);
    return !runs.empty() && runs[0].y == y;
}

// Each run, less the stretches between its ends that have a run both above and below.
std::vector<Run> edgesOf(std::span<const Run> runs) {
    std::vector<Run> edges;
    std::span<const Run> above = runs;
    std::span<const Run> below = runs;
    for (const Run& run : runs) {
        const int last = endOf(run) - 1;
        int edgeStart = run.x;
        int x = run.x + 1;
        while (x < last && skipToPixel(above, x, run.y - 1) && skipToPixel(below, x, run.y + 1)) {
            const int from = std::max<int>({x, above[0].x, below[0].x});
            const int to = std::min({last, endOf(above[0]), endOf(below[0])});
            if (from < to) {
                edges.push_back(partOf(run, edgeStart, from));
                edgeStart = to;
            }
            x = std::max(from, to);
        }
        edges.push_back(partOf(run, edgeStart, endOf(run)));
    }
    return edges;
}

// As its namesake in kernels/points.cl.
std::uint64_t rankOfPick(std::uint32_t pick, std::uint64_t total, std::uint32_t limit) {
    const std::uint64_t begin = pick * total / limit;
    const std::uint64_t end = (pick + 1) * total / limit;
    const std::uint32_t goldenShare = pick * 0x9e3779b9U;
    return begin + (goldenShare * (end - begin) >> 32);
}

std::vector<Run> thinned(std::vector<Run> points, std::uint32_t limit) {
    std::uint64_t total = 0;
    for (const Run& run : points) total += run.length;
    if (limit == 0 || total <= limit) return points;

    std::vector<Run> picked;
    auto run = points.begin();
    std::uint64_t rankOfRun = 0;
    for (std::uint32_t pick = 0; pick < limit; ++pick) {
        const std::uint64_t rank = rankOfPick(pick, total, limit);
        while (rank >= rankOfRun + run->length) rankOfRun += run++->length;
        const int x = run->x + static_cast<int>(rank - rankOfRun);
        if (!picked.empty() && picked.back().y == run->y && endOf(picked.back()) == x) {
            ++picked.back().length;
        } else {
            picked.push_back(partOf(*run, x, x + 1));
        }
    }
    return picked;
}

}  // namespace

std::vector<Run> pickPoints(std::span<const Run> runs, const DetectSettings& settings) {
    return thinned(
        settings.pointSet == PointSet::edge ? edgesOf(runs) : std::vector(runs.begin(), runs.end()),
        settings.maxPoints);
}

}  // namespace blobscope
