#include "output/run_columns.hpp"

#include <algorithm>
#include <numeric>

#include "output/number_columns.hpp"

namespace blobscope {
namespace {

// A stable counting sort. `forEach` calls its argument with every run and that run's key, below `keys`.
template <typename ForEach>
void sortRuns(const ForEach& forEach, std::size_t keys, std::vector<std::uint32_t>& starts,
              std::vector<Run>& sorted) {
    starts.assign(keys + 1, 0);
    forEach([&](const Run& /*run*/, std::size_t key) { ++starts[key + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted.resize(starts.back());
    forEach([&](const Run& run, std::size_t key) { sorted[starts[key]++] = run; });
}

}  // namespace

// First come the first runs of all rows, then the second ones, and so on. Each then tends to follow the run
// above it on the same border, and the differences are tiny.
void RunColumns::add(NumberPacker& numbers, std::span<const Run> runs, Size picture) {
    if (runs.empty()) return;
    const auto byPlaceInRow = [&](const auto& visit) {
        int row = -1;
        std::size_t place = 0;
        for (const Run& run : runs) {
            place = run.y == row ? place + 1 : 0;
            row = run.y;
            visit(run, place);
        }
    };
    sortRuns(byPlaceInRow, picture.width, starts_, stored_);
    addColumn(numbers, stored_, [](const Run& run) { return run.y; });
    addColumn(numbers, stored_, [](const Run& run) { return run.x; });
    addColumn(numbers, stored_, [](const Run& run) { return run.x + run.length; });
    addColumn(numbers, stored_, [](const Run& run) { return run.blob; });
}

void RunColumns::read(NumberUnpacker& numbers, std::size_t count, Size picture, std::size_t blobs,
                      std::vector<Run>& runs) {
    if (count > picture.area()) throw StorageError("there are more points than pixels");
    stored_.resize(count);
    readColumn(numbers, stored_, picture.height, [](Run& run, std::int64_t y) { run.y = y; });
    readColumn(numbers, stored_, picture.width, [](Run& run, std::int64_t x) { run.x = x; });
    readColumn(numbers, stored_, picture.width + 1, [](Run& run, std::int64_t end) {
        if (end <= run.x) throw StorageError("a run of points is empty");
        run.length = end - run.x;
    });
    readColumn(numbers, stored_, blobs, [](Run& run, std::int64_t blob) { run.blob = blob; });
    const auto byRow = [&](const auto& visit) {
        for (const Run& run : stored_) visit(run, run.y);
    };
    sortRuns(byRow, picture.height, starts_, runs);
    const auto overlaps = [](const Run& a, const Run& b) { return a.y == b.y && a.x + a.length > b.x; };
    if (std::ranges::adjacent_find(runs, overlaps) != runs.end())
        throw StorageError("points are out of order");
}

}  // namespace blobscope
