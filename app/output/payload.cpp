#include "output/payload.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "output/number_columns.hpp"

namespace blobscope {
namespace {

constexpr double farthestCorner = 1 << 20;

// Well above a chessboard's, which is the most that a picture can hold.
std::size_t payloadLimit(Size picture) {
    return 64 * picture.area() + 4096;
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

}  // namespace

Bytes PayloadEncoder::points(const FrameResult& result) {
    confirmed_.clear();
    for (const Run& run : result.confirmedPoints()) confirmed_.push_back(run);
    if (confirmed_.empty()) return {};
    points_.add(static_cast<std::int64_t>(result.blobIds.size()));
    points_.add(static_cast<std::int64_t>(confirmed_.size()));
    addColumn(points_, result.blobIds, std::identity());
    runColumns_.add(points_, confirmed_, result.size);
    return points_.pack();
}

Bytes PayloadEncoder::outlines(const FrameResult& result) {
    if (result.outlines.empty()) return {};
    outlines_.add(static_cast<std::int64_t>(result.outlines.size()));
    addColumn(outlines_, result.outlines, [](const Outline& outline) { return outline.id; });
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
    if (blobs > result.size.area()) throw StorageError("there are more blobs than pixels");
    result.blobIds.resize(blobs);
    readColumn(numbers_, result.blobIds, INT64_MAX, [](TrackId& id, std::int64_t value) { id = value; });
    runColumns_.read(numbers_, runs, result.size, blobs, result.points);
    numbers_.expectEnd();
}

void PayloadDecoder::outlines(Bytes payload, FrameResult& result) {
    if (payload.empty()) return result.outlines.clear();
    numbers_.open(payload, payloadLimit(result.size));
    constexpr std::size_t leastOutlineNumbers = 8;
    result.outlines.resize(numbers_.nextCount(leastOutlineNumbers));
    readColumn(numbers_, result.outlines, INT64_MAX,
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
