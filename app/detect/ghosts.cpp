#include "detect/ghosts.hpp"

#include <array>
#include <utility>

#include "detect/quantile.hpp"
#include "detect/signal.hpp"

namespace blobscope {
namespace {

constexpr int chordsEachWay = 12;
// A frame with more blobs is noise, and not worth the look.
constexpr std::size_t mostSuspects = 10'000;

// From a blob's first pixel to its last, along one row or column.
struct Chord {
    int line = 0;
    int first = maxPictureSide;
    int last = -1;

    void include(int from, int to) {
        first = std::min(first, from);
        last = std::max(last, to);
    }
};

struct BlobChords {
    std::array<Chord, chordsEachWay> rows;
    std::array<Chord, chordsEachWay> columns;

    explicit BlobChords(const Box& box) {
        for (int i = 0; i < chordsEachWay; ++i) {
            rows[i].line = box.top + (2 * i + 1) * box.height / (2 * chordsEachWay);
            columns[i].line = box.left + (2 * i + 1) * box.width / (2 * chordsEachWay);
        }
    }

    void include(const Run& run) {
        const int last = run.x + static_cast<int>(run.length) - 1;
        for (Chord& row : rows) {
            if (row.line == run.y) row.include(run.x, last);
        }
        for (Chord& column : columns) {
            if (column.line >= run.x && column.line <= last) column.include(run.y, run.y);
        }
    }
};

// Pairs of places, just inside and just outside the blobs' outlines.
struct OutlineCrossings {
    std::vector<int> places;
    std::vector<std::size_t> blobs;  // one for each pair

    void add(std::size_t blob, const Chord& chord, int lineStride, int stride, int length, int reach) {
        if (chord.last < chord.first) return;
        const int depth = std::min(reach, (chord.last - chord.first) / 2);
        for (const auto& [inside, outside] : {std::pair(chord.first + depth, chord.first - reach - 1),
                                              std::pair(chord.last - depth, chord.last + reach + 1)}) {
            if (outside < 0 || outside >= length) continue;
            places.push_back(chord.line * lineStride + inside * stride);
            places.push_back(chord.line * lineStride + outside * stride);
            blobs.push_back(blob);
        }
    }
};

// Sums over a blob's crossings.
struct EdgeEvidence {
    int crossings = 0;
    float inFrame = 0;
    float inBackground = 0;
    float differenceInside = 0;
    float differenceOutside = 0;

    bool ghost(float margin) const { return inBackground > margin * inFrame; }
    // Light has changed on a part of the scene, whose own edges bound it, or a fold has shifted.
    bool reshaded(double faint) const {
        return ghost(0.55F) && differenceOutside > 0.18F * differenceInside &&
               differenceInside < faint * crossings;
    }
    bool edgeless() const { return differenceOutside >= 0.8F * differenceInside; }
};

std::vector<EdgeEvidence> weighEdges(std::span<const Blob> blobs, const std::vector<bool>& suspects,
                                     std::span<const Run> runs, Size size, const GhostFinder::Prober& probe) {
    std::vector<BlobChords> chords;
    chords.reserve(blobs.size());
    for (const Blob& blob : blobs) chords.emplace_back(blob.box);
    for (const Run& run : runs) {
        if (suspects[run.blob]) chords[run.blob].include(run);
    }
    const int pitch = FrameLayout{size}.pitch();
    const int reach = edgeWidth(size);
    OutlineCrossings crossings;
    for (std::size_t blob = 0; blob < blobs.size(); ++blob) {
        for (const Chord& row : chords[blob].rows) crossings.add(blob, row, pitch, 1, size.width, reach);
        for (const Chord& column : chords[blob].columns)
            crossings.add(blob, column, 1, pitch, size.height, reach);
    }
    std::vector<EdgeEvidence> evidence(blobs.size());
    if (crossings.places.empty()) return evidence;

    const std::vector<Probe> probes = probe(crossings.places);
    for (std::size_t i = 0; i < crossings.blobs.size(); ++i) {
        const Probe& inside = probes[2 * i];
        const Probe& outside = probes[2 * i + 1];
        const float sign = inside.seen < inside.background ? -1 : 1;
        EdgeEvidence& sums = evidence[crossings.blobs[i]];
        ++sums.crossings;
        sums.inFrame += std::abs(inside.seen - outside.seen);
        sums.inBackground += std::abs(inside.background - outside.background);
        sums.differenceInside += sign * (inside.seen - inside.background);
        sums.differenceOutside += sign * (outside.seen - outside.background);
    }
    return evidence;
}

constexpr int latticeSide = 16;
constexpr std::size_t latticePlaces = std::size_t{latticeSide} * latticeSide;

// Places spread over the part of the box that lies in the picture.
void addLattice(std::vector<int>& places, const Box& box, Size size) {
    const auto spread = [](int step, int from, int length, int limit) {
        const int first = std::max(from, 0);
        return first + step * (std::min(from + length, limit) - first) / latticeSide;
    };
    for (int row = 0; row < latticeSide; ++row) {
        const int start = spread(row, box.top, box.height, size.height) * FrameLayout{size}.pitch();
        for (int column = 0; column < latticeSide; ++column) {
            places.push_back(start + spread(column, box.left, box.width, size.width));
        }
    }
}

// A few of those that reach over half as far as the furthest.
std::vector<Box> strongTiles(const Survey& difference, Polarity side) {
    constexpr std::size_t most = 16;
    const std::vector<float>& peaks = side == Polarity::dark ? difference.lows : difference.highs;
    const float furthest = side == Polarity::dark ? std::ranges::min(peaks) : std::ranges::max(peaks);
    std::vector<Box> strong;
    for (std::size_t i = 0; i < peaks.size(); ++i) {
        if (peaks[i] / furthest > 0.5F) strong.push_back(difference.tiles[i]);
    }
    std::vector<Box> few(std::min(strong.size(), most));
    for (std::size_t i = 0; i < few.size(); ++i) few[i] = strong[i * strong.size() / few.size()];
    return few;
}

}  // namespace

void GhostFinder::watch(std::span<const Blob> blobs, Size size, double seconds) {
    const auto atBorder =
        std::ranges::count_if(blobs, [&](const Blob& blob) { return touchesBorder(blob.box, size); });
    newcomerAtBorder_ = atBorder > std::exchange(blobsAtBorder_, atBorder);
    blobCount_ = blobs.size();
    alertFor_ -= seconds;
}

bool GhostFinder::wantsLook(bool routine) const {
    return (routine || newcomerAtBorder_ || alertFor_ > 0) && blobCount_ <= mostSuspects;
}

std::vector<bool> GhostFinder::findFaults(std::span<const Blob> blobs, std::span<const Run> runs, Size size,
                                          double faint, const Prober& probe) {
    if (blobs.size() > mostSuspects) return {};
    const int cellSide = 2 * edgeWidth(size);
    std::set<std::pair<int, int>> cells;
    std::vector<bool> atRest(blobs.size());
    std::vector<bool> faults(blobs.size());
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        const std::pair<int, int> cell(blobs[i].center.x / cellSide, blobs[i].center.y / cellSide);
        cells.insert(cell);
        atRest[i] = lastCells_.contains(cell);
        faults[i] = atRest[i] || touchesBorder(blobs[i].box, size);
    }
    lastCells_ = std::move(cells);

    const std::vector<EdgeEvidence> evidence = weighEdges(blobs, faults, runs, size, probe);
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        const bool lightPatch = blobs[i].area > size.area() / 100 && evidence[i].edgeless();
        faults[i] = evidence[i].reshaded(faint) || (atRest[i] && (evidence[i].ghost(1.3F) || lightPatch));
        // What has caused one fault often causes more.
        if (faults[i]) alertFor_ = 1;
    }
    return faults;
}

bool GhostFinder::fillSide(const Survey& difference, Polarity side, Size size, const Prober& probe) {
    const int reach = percentToRadius(12, size);
    std::vector<int> places;
    for (const Box& tile : strongTiles(difference, side)) {
        addLattice(places, tile, size);
        addLattice(places,
                   {tile.left - reach, tile.top - reach, tile.width + 2 * reach, tile.height + 2 * reach},
                   size);
    }
    if (places.empty()) return false;

    const std::vector<Probe> probes = probe(places);
    const float sign = side == Polarity::dark ? -1 : 1;
    const auto change = [sign](const Probe& at) { return sign * (at.seen - at.background); };
    int ghosts = 0;
    int subjects = 0;
    for (auto rest = std::span(probes); !rest.empty(); rest = rest.subspan(2 * latticePlaces)) {
        const Probe peak = std::ranges::max(rest.first(latticePlaces), {}, change);
        const auto around = rest.subspan(latticePlaces, latticePlaces);
        const float inFrame = sign * (peak.seen - roughMedian(around, &Probe::seen));
        const float inBackground = sign * (roughMedian(around, &Probe::background) - peak.background);
        if (std::max(inFrame, inBackground) > change(peak) / 2)
            ++(inBackground > inFrame ? ghosts : subjects);
    }
    return ghosts > 7 * subjects;
}

std::vector<bool> GhostFinder::findInSample(std::span<const Blob> blobs, std::span<const Run> runs, Size size,
                                            const Prober& probe) {
    if (blobs.size() > mostSuspects) return {};
    std::vector<bool> faults(blobs.size(), true);
    const std::vector<EdgeEvidence> evidence = weighEdges(blobs, faults, runs, size, probe);
    // One frame overrules most of the others here, so the evidence must be strong, and more so where
    // the picture's border hides much of the outline.
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        faults[i] = evidence[i].ghost(evidence[i].crossings >= 3 * chordsEachWay ? 3 : 10);
    }
    return faults;
}

}  // namespace blobscope
