// Goal: the right subject on each side of every crossing and gap, and no track broken in two.
// Method: go through the frames in order. Where a subject comes into plain view, try exchanging its future
// with that of each neighbour that is merged, hidden or has ended, and keep the exchange that raises the
// odds most. A missing half is a birth or a death, so the same move joins a gap and undoes a wrong link.

#include "track/relinker.hpp"

#include "track/merge_fit.hpp"

namespace blobscope {
namespace {

// What an exchange must gain, in log odds, since the linker saw the frames in between.
constexpr double exchangeCost = 1.5;
constexpr double contestCost = 1;    // more if both were seen,
constexpr double distanceCost = 3;   // for each squared size between their fitted places,
constexpr double otherBlobCost = 2;  // if those are in different blobs,
constexpr double goodFitCost = 6;    // and if they fit a shared one perfectly
constexpr double hopelessCost = 20;

// Frames between the path's end and the rows' start are hidden.
void append(Path& path, std::span<const Sighting> rows, std::int64_t start) {
    if (rows.empty()) return;
    if (path.rows.empty() && !path.born) path.start = start;
    Sighting hidden = path.rows.empty() ? rows.front() : path.rows.back();
    hidden.hide();
    path.rows.resize(start - path.start, hidden);
    path.rows.insert(path.rows.end(), rows.begin(), rows.end());
}

std::vector<Sighting> cutOff(Path& path, std::int64_t frame) {
    const auto from = path.rows.begin() + (std::clamp(frame, path.start, path.end()) - path.start);
    std::vector<Sighting> rows(from, path.rows.end());
    path.rows.erase(from, path.rows.end());
    return rows;
}

void exchangeFutures(Path& a, Path& b, std::int64_t frame) {
    const std::int64_t startOfA = std::max(frame, a.start);
    const std::int64_t startOfB = std::max(frame, b.start);
    const std::vector<Sighting> ofA = cutOff(a, frame);
    const std::vector<Sighting> ofB = cutOff(b, frame);
    append(a, ofB, startOfB);
    append(b, ofA, startOfA);
    std::swap(a.feed, b.feed);
}

double costOfExchanging(const Sighting& one, const Sighting& other) {
    if (one.blob == noIndex || other.blob == noIndex) return exchangeCost;
    if (one.state == TrackState::seen && other.state == TrackState::seen) return exchangeCost + contestCost;
    const Vec2 apart = one.shape.center - other.shape.center;
    const double fit = std::max(1 - (one.misfit + other.misfit) / 2 / Member::poorMisfit, 0.0);
    return exchangeCost + distanceCost * dot(apart, apart) / std::max(one.shape.area, other.shape.area) +
           (one.blob == other.blob ? goodFitCost * fit : otherBlobCost);
}

struct Splice {
    std::int64_t frame;  // the first that changes hands
    double cost;
};

// Where the two are closest, since either was last plainly seen.
Splice findSplice(const Path& a, const Path& b, std::int64_t firstHeld, std::int64_t frame) {
    const std::int64_t earliest = std::max({a.seenBefore(frame) + 1, b.seenBefore(frame) + 1, firstHeld});
    Splice best{frame, hopelessCost};
    for (std::int64_t splice = frame; splice >= earliest; --splice) {
        const std::int64_t shared =
            a.has(splice - 1) && b.has(splice - 1) && splice > earliest ? splice - 1 : splice;
        const double cost =
            a.has(shared) && b.has(shared) ? costOfExchanging(a.at(shared), b.at(shared)) : exchangeCost;
        if (cost < best.cost) best = {splice, cost};
    }
    return best;
}

}  // namespace

void Relinker::settle(Path& emerging, std::span<Path> paths, const HeldFrames& frames, std::int64_t frame) {
    if (!emerging.isSeen(frame)) return;
    std::optional<Halves> own;
    double bestGain = 0;
    Path* bestRival = nullptr;
    std::int64_t bestSplice = 0;
    const Size size = frames.pictureSize();
    for (const auto& neighbour : grid_.near(emerging.at(frame).shape.center, size.width + size.height)) {
        Path& rival = paths[open_[neighbour.blob]];
        if (&rival == &emerging || rival.start >= frame + (rival.born ? 1 : 0)) continue;
        const auto [splice, cost] = findSplice(emerging, rival, frames.begin(), frame);
        if (cost >= hopelessCost) continue;
        if (!own) own = halvesOf(emerging, frame, frames);
        const Halves other = halvesOf(rival, frame, frames);
        const auto odds = [&, at = splice](const Halves& first, const Halves& second) {
            return odds_.of({first, second, at}, frames);
        };
        const double gain =
            odds(*own, other) + odds(other, *own) - odds(*own, *own) - odds(other, other) - cost;
        if (gain > bestGain) std::tie(bestGain, bestRival, bestSplice) = std::tuple(gain, &rival, splice);
    }
    if (bestRival) exchangeFutures(emerging, *bestRival, bestSplice);
}

void Relinker::listOpenPaths(std::span<const Path> paths, std::int64_t frame, double mostHiddenFrames) {
    emerging_.clear();
    open_.clear();
    openPlaces_.clear();
    for (std::uint32_t i = 0; i < paths.size(); ++i) {
        const Path& path = paths[i];
        if (path.rows.empty() || path.start > frame ||
            static_cast<double>(frame - path.end()) > mostHiddenFrames)
            continue;
        const bool seen = path.isSeen(frame);
        if (seen && !path.at(frame).contested && path.isSeen(frame - 1)) continue;
        if (seen) emerging_.push_back(i);
        open_.push_back(i);
        openPlaces_.push_back(path.at(std::min(frame, path.end() - 1)).shape);
    }
}

void Relinker::relink(std::span<Path> paths, const HeldFrames& frames, double lostDartChance,
                      const JoinLimits& limits) {
    odds_.learn(paths, frames, lostDartChance, limits);
    for (std::int64_t frame = frames.begin() + 1; frame < frames.end(); ++frame) {
        listOpenPaths(paths, frame, limits.hiddenFrames);
        if (emerging_.empty() || open_.size() < 2) continue;
        grid_.build(openPlaces_, frames.pictureSize());
        for (const std::uint32_t index : emerging_) settle(paths[index], paths, frames, frame);
    }
}

}  // namespace blobscope
