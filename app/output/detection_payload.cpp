#include "output/detection_payload.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <utility>

#include "output/number_columns.hpp"

namespace blobscope {
namespace {

constexpr std::size_t shadingValues = std::tuple_size_v<Shading>;

// Well above a chessboard's, which has the most blobs that a picture can hold.
std::size_t detectionBytesLimit(Size picture) {
    return 256 * picture.area() + 4096;
}

// Calls `visit` with a way to each of a blob's doubles, in their stored order.
template <typename Visit>
void forEachMoment(const Visit& visit) {
    visit([](auto& blob) { return &blob.center.x; });
    visit([](auto& blob) { return &blob.center.y; });
    visit([](auto& blob) { return &blob.spread.xx; });
    visit([](auto& blob) { return &blob.spread.xy; });
    visit([](auto& blob) { return &blob.spread.yy; });
}

// Lists the runs that the recorded points lack. False if the points are not all whole runs.
bool subtractPoints(const FrameResult& result, std::vector<Run>& others) {
    others.clear();
    ConfirmedRuns point = result.confirmedPoints();
    for (const Run& run : result.runs) {
        if (point != point.end() && *point == run) {
            ++point;
        } else {
            others.push_back(run);
        }
    }
    return point == point.end();
}

void readShadings(NumberUnpacker& numbers, std::size_t valuesEach, std::vector<Shading>& shadings) {
    // Another version may have had more values, or fewer.
    for (std::size_t index = 0; index < valuesEach; ++index) {
        readColumn(numbers, shadings, UINT16_MAX + 1, [&](Shading& shading, std::int64_t value) {
            if (index < shading.size()) shading[index] = value;
        });
    }
}

void checkRunsAreMaximal(const std::vector<Run>& runs) {
    const auto touch = [](const Run& a, const Run& b) { return a.y == b.y && a.x + a.length >= b.x; };
    if (std::ranges::adjacent_find(runs, touch) != runs.end()) throw StorageError("two runs of pixels touch");
}

// Areas and boxes are not stored, so they cannot disagree with the runs.
void measureExtents(const std::vector<Run>& runs, std::vector<Blob>& blobs) {
    for (const Run& run : runs) {
        if (run.blob >= blobs.size()) throw StorageError("a point has no blob");
        Blob& blob = blobs[run.blob];
        Box& box = blob.box;
        if (blob.area == 0) box = {run.x, run.y, 0, 0};
        const int left = std::min<int>(box.left, run.x);
        const int right = std::max(box.left + box.width, run.x + static_cast<int>(run.length));
        box = {left, box.top, right - left, run.y + 1 - box.top};
        blob.area += run.length;
    }
}

// What a tracker takes for granted. No comparison holds for a NaN.
bool isPlausible(const Blob& blob) {
    const Box& box = blob.box;
    const auto isWithin = [](double value, double least, double extent) {
        return value >= least && value <= least + extent;
    };
    const double widest = static_cast<double>(box.width + box.height) * (box.width + box.height);
    const Spread& spread = blob.spread;
    return blob.area > 0 && isWithin(blob.center.x, box.left - box.width, 3.0 * box.width) &&
           isWithin(blob.center.y, box.top - box.height, 3.0 * box.height) &&
           isWithin(spread.xx, 0, widest) && isWithin(spread.yy, 0, widest) &&
           spread.xx * spread.yy > spread.xy * spread.xy && isWithin(blob.meanLuma, 0, 256);
}

}  // namespace

Bytes DetectionEncoder::encode(const FrameResult& result) {
    if (!result.hasDetections) return {};
    const bool pointsAreRuns = subtractPoints(result, otherRuns_);
    const std::vector<Run>& runs = pointsAreRuns ? otherRuns_ : result.runs;
    numbers_.add(result.breaks);
    numbers_.add(pointsAreRuns ? 1 : 0);
    numbers_.add(shadingValues);
    numbers_.add(std::ssize(result.blobs));
    numbers_.add(std::ssize(runs));
    runColumns_.add(numbers_, runs, result.size);
    forEachMoment([&](const auto& moment) {
        addColumn(numbers_, result.blobs,
                  [&](const Blob& blob) { return std::bit_cast<std::int64_t>(*moment(blob)); });
    });
    addColumn(numbers_, result.blobs,
              [](const Blob& blob) { return std::bit_cast<std::uint32_t>(blob.meanLuma); });
    for (std::size_t index = 0; index < shadingValues; ++index)
        addColumn(numbers_, result.shadings, [&](const Shading& shading) { return shading[index]; });
    return numbers_.pack();
}

void DetectionDecoder::decode(Bytes payload, FrameResult& result) {
    if (payload.empty()) throw StorageError("its detections are missing");
    numbers_.open(payload, detectionBytesLimit(result.size));
    result.breaks = numbers_.next();
    const bool pointsAreRuns = numbers_.next() != 0;
    constexpr std::uint64_t mostShadingValues = 128;
    const auto valuesEach = static_cast<std::uint64_t>(numbers_.next());
    if (valuesEach > mostShadingValues) throw StorageError("a shading is too long");
    constexpr std::size_t numbersOfBlob = 6;
    const std::size_t blobs = numbers_.nextCount(numbersOfBlob + valuesEach);
    if (blobs > result.size.area()) throw StorageError("there are more blobs than pixels");
    runColumns_.read(numbers_, numbers_.nextCount(4), result.size, blobs, storedRuns_);

    result.blobs.assign(blobs, {});
    forEachMoment([&](const auto& moment) {
        readColumn(numbers_, result.blobs, UINT64_MAX,
                   [&](Blob& blob, std::int64_t bits) { *moment(blob) = std::bit_cast<double>(bits); });
    });
    readColumn(numbers_, result.blobs, UINT32_MAX, [](Blob& blob, std::int64_t bits) {
        blob.meanLuma = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    });
    result.shadings.assign(blobs, {});
    readShadings(numbers_, valuesEach, result.shadings);
    numbers_.expectEnd();

    result.runs.clear();
    std::ranges::merge(storedRuns_, pointsAreRuns ? result.points : std::span<const Run>(),
                       std::back_inserter(result.runs),
                       [](const Run& a, const Run& b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
    checkRunsAreMaximal(result.runs);
    measureExtents(result.runs, result.blobs);
    if (!std::ranges::all_of(result.blobs, isPlausible)) throw StorageError("a detected blob is not valid");
    result.hasDetections = true;
}

}  // namespace blobscope
