#include "output/payload.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace blobscope {
namespace {

constexpr double farthestCorner = 1 << 20;

// Well above a chessboard's, which is the most that a picture can hold.
std::size_t payloadLimit(Size picture) {
    return 64 * picture.area() + 4096;
}

// Wraps around, so that no input overflows.
std::int64_t wrappingSum(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}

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

template <typename Items, typename Get>
void addDifferences(NumberPacker& numbers, const Items& items, const Get& get) {
    numbers.addMany(items.size(), [&](const auto& put) {
        std::int64_t previous = 0;
        for (const auto& item : items) {
            const std::int64_t value = get(item);
            put(value - previous);
            previous = value;
        }
    });
}

// The values are at least 0 and below `limit`.
template <typename Items, typename Set>
void readDifferences(NumberUnpacker& numbers, Items& items, std::uint64_t limit, const Set& set) {
    std::int64_t value = 0;
    for (auto& item : items) {
        value = wrappingSum(value, numbers.next());
        if (static_cast<std::uint64_t>(value) >= limit) throw StorageError("a point is out of range");
        set(item, value);
    }
}

bool isOnHalves(double value) {
    return std::abs(value) < farthestCorner && static_cast<std::int32_t>(2 * value) == 2 * value;
}

// Corners on halves, the usual kind, are steps in half pixels from `last`. Others keep all their bits.
void addPolygon(NumberPacker& numbers, const Polygon& polygon, Vec2& last) {
    const bool halves =
        std::ranges::all_of(polygon, [](Vec2 at) { return isOnHalves(at.x) && isOnHalves(at.y); });
    numbers.addMany(2 + 2 * polygon.size(), [&](const auto& put) {
        put(static_cast<std::int64_t>(polygon.size()));
        put(halves ? 0 : 1);
        for (const Vec2 corner : polygon) {
            if (halves) {
                put(static_cast<std::int64_t>(2 * (corner.x - last.x)));
                put(static_cast<std::int64_t>(2 * (corner.y - last.y)));
                last = corner;
            } else {
                put(std::bit_cast<std::int64_t>(corner.x));
                put(std::bit_cast<std::int64_t>(corner.y));
            }
        }
    });
}

void readPolygon(NumberUnpacker& numbers, Polygon& polygon, Vec2& last) {
    polygon.resize(numbers.nextCount(2));
    const bool halves = numbers.next() == 0;
    for (Vec2& corner : polygon) {
        const std::int64_t x = numbers.next();
        const std::int64_t y = numbers.next();
        if (halves) last = last + Vec2{static_cast<double>(x), static_cast<double>(y)} * 0.5;
        corner = halves ? last : Vec2{std::bit_cast<double>(x), std::bit_cast<double>(y)};
        if (!(std::abs(corner.x) < farthestCorner && std::abs(corner.y) < farthestCorner)) {
            throw StorageError("an outline is out of range");
        }
    }
}

void checkRasterOrder(const std::vector<Run>& runs) {
    const auto overlaps = [](const Run& a, const Run& b) { return a.y == b.y && a.x + a.length > b.x; };
    if (std::ranges::adjacent_find(runs, overlaps) != runs.end())
        throw StorageError("points are out of order");
}

}  // namespace

// First come the first runs of all rows, then the second ones, and so on. Each then tends to follow the run
// above it on the same border, and the differences are tiny.
Bytes PayloadEncoder::points(const FrameResult& result) {
    const auto byPlaceInRow = [&](const auto& visit) {
        int row = -1;
        std::size_t place = 0;
        for (const Run& run : result.confirmedPoints()) {
            place = run.y == row ? place + 1 : 0;
            row = run.y;
            visit(run, place);
        }
    };
    if (result.points.empty()) return {};
    sortRuns(byPlaceInRow, result.size.width, starts_, runs_);
    if (runs_.empty()) return {};
    points_.add(static_cast<std::int64_t>(result.blobIds.size()));
    points_.add(static_cast<std::int64_t>(runs_.size()));
    addDifferences(points_, result.blobIds, std::identity());
    addDifferences(points_, runs_, [](const Run& run) { return run.y; });
    addDifferences(points_, runs_, [](const Run& run) { return run.x; });
    addDifferences(points_, runs_, [](const Run& run) { return run.x + run.length; });
    addDifferences(points_, runs_, [](const Run& run) { return run.blob; });
    return points_.pack();
}

Bytes PayloadEncoder::outlines(const FrameResult& result) {
    if (result.outlines.empty()) return {};
    outlines_.add(static_cast<std::int64_t>(result.outlines.size()));
    addDifferences(outlines_, result.outlines, [](const Outline& outline) { return outline.id; });
    Vec2 last;
    for (const Outline& outline : result.outlines) {
        outlines_.add(static_cast<std::int64_t>(outline.holes.size()));
        for (const Polygon* polygon : {&outline.outer, &outline.hull, &outline.tips})
            addPolygon(outlines_, *polygon, last);
        for (const Polygon& hole : outline.holes) addPolygon(outlines_, hole, last);
    }
    return outlines_.pack();
}

void PayloadDecoder::points(Bytes payload, FrameResult& result) {
    result.blobIds.clear();
    result.points.clear();
    if (payload.empty()) return;
    numbers_.open(payload, payloadLimit(result.size));
    const std::size_t blobs = numbers_.nextCount(1);
    const std::size_t runs = numbers_.nextCount(4);
    if (std::max(blobs, runs) > result.size.area()) throw StorageError("there are more points than pixels");
    result.blobIds.resize(blobs);
    runs_.resize(runs);
    readDifferences(numbers_, result.blobIds, INT64_MAX, [](TrackId& id, std::int64_t value) { id = value; });
    readDifferences(numbers_, runs_, result.size.height, [](Run& run, std::int64_t y) { run.y = y; });
    readDifferences(numbers_, runs_, result.size.width, [](Run& run, std::int64_t x) { run.x = x; });
    readDifferences(numbers_, runs_, result.size.width + 1, [](Run& run, std::int64_t end) {
        if (end <= run.x) throw StorageError("a run of points is empty");
        run.length = end - run.x;
    });
    readDifferences(numbers_, runs_, blobs, [](Run& run, std::int64_t blob) { run.blob = blob; });
    numbers_.expectEnd();
    const auto byRow = [&](const auto& visit) {
        for (const Run& run : runs_) visit(run, run.y);
    };
    sortRuns(byRow, result.size.height, starts_, result.points);
    checkRasterOrder(result.points);
}

void PayloadDecoder::outlines(Bytes payload, FrameResult& result) {
    if (payload.empty()) return result.outlines.clear();
    numbers_.open(payload, payloadLimit(result.size));
    constexpr std::size_t leastOutlineNumbers = 8;
    result.outlines.resize(numbers_.nextCount(leastOutlineNumbers));
    readDifferences(numbers_, result.outlines, INT64_MAX,
                    [](Outline& outline, std::int64_t id) { outline.id = id; });
    Vec2 last;
    for (Outline& outline : result.outlines) {
        outline.holes.resize(numbers_.nextCount(2));
        for (Polygon* polygon : {&outline.outer, &outline.hull, &outline.tips})
            readPolygon(numbers_, *polygon, last);
        for (Polygon& hole : outline.holes) readPolygon(numbers_, hole, last);
    }
    numbers_.expectEnd();
}

}  // namespace blobscope
