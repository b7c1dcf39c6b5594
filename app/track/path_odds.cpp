#include "track/path_odds.hpp"

namespace blobscope {
namespace {

// Log odds.
constexpr double impossible = -1e3;
constexpr double leaving = -2;  // of a subject at the picture's edge

constexpr double birthsPerParting = 0.3;  // a subject may have been inside another's blob all along
constexpr double vanishingWeight = 0.7;
constexpr double absencePower = 1.8;          // the chance of an absence falls with this power of its length
constexpr double absencePerSnapshot = 7;      // frames; a glimpse is not joined across a long gap
constexpr std::int64_t undecidedFrames = 10;  // a subject hidden for less at the window's end may come back

bool stepsOut(const Sighting& row, Size picture) {
    Box next = row.shape.box;
    next.left += static_cast<int>(row.velocity.x);
    next.top += static_cast<int>(row.velocity.y);
    return row.blob != noIndex && headsOutOver(next, row.velocity, picture);
}

}  // namespace

Halves halvesOf(const Path& path, std::int64_t frame, const HeldFrames& frames) {
    Halves halves{&path, vergeBefore(path, frame, frames), vergeFrom(path, frame, frames)};
    // One that is still merged in the newest frame has that place for its future.
    if (!halves.after && path.end() > frame && path.end() == frames.end() &&
        path.rows.back().state == TrackState::merged) {
        const Blob& shape = path.rows.back().shape;
        halves.after = {
            .clock = frames[path.end() - 1].clock, .place = shape.center, .size = std::sqrt(shape.area)};
    }
    return halves;
}

const Sighting* SplicedPath::rowAt(std::int64_t frame) const {
    const Path& path = *(frame < splice ? past : future).path;
    return path.has(frame) ? &path.at(frame) : nullptr;
}

const Sighting* SplicedPath::placeAt(std::int64_t frame) const {
    const Sighting* row = rowAt(frame);
    return row && row->blob != noIndex ? row : nullptr;
}

void PathOdds::learn(std::span<const Path> paths, const HeldFrames& frames, double lostDartChance,
                     const JoinLimits& limits) {
    continuity_.learn(paths, frames, lostDartChance);
    limits_ = limits;
    const Size picture = frames.pictureSize();
    // Half an event each, so that none is impossible.
    double births = 0.5;
    double entries = 0.5;
    double deaths = 0.5;
    double vanishings = 0.5;
    double shown = 20;
    double sizes = 0;
    for (const Path& path : paths) {
        if (path.rows.empty()) continue;
        if (!path.born && path.start > frames.begin())
            ++(isAtEdge(path.rows.front(), picture) ? entries : births);
        if (const std::int64_t last = path.seenBefore(path.end()); path.feed == 0 && last >= path.start)
            deaths += !isAtEdge(path.at(last), picture);
        for (std::int64_t frame = path.start; frame + 1 < path.end(); ++frame) {
            if (path.at(frame).state == TrackState::predicted) continue;
            ++shown;
            sizes += std::sqrt(path.at(frame).shape.area);
            if (path.at(frame).state == TrackState::merged && path.isSeen(frame + 1))
                births += birthsPerParting;
            vanishings += path.at(frame + 1).state == TrackState::predicted;
        }
    }
    const double rim =
        std::min<double>((picture.width + picture.height) * (1 + sizes / shown), picture.area());
    const double birthDensity = births / static_cast<double>(frames.size()) / picture.area();
    birth_ = std::log(birthDensity);
    entry_ = std::log(birthDensity + entries / static_cast<double>(frames.size()) / rim);
    death_ = std::log(deaths / shown);
    vanishing_ = std::log(vanishings / shown);
}

double PathOdds::ofBirth(const SplicedPath& path, const HeldFrames& frames) const {
    const Path& past = *path.past.path;
    const Path& future = *path.future.path;
    const std::int64_t seen = future.seenFrom(path.splice);
    std::int64_t first =
        std::min(past.start < path.splice ? past.start : seen, std::max(future.start, path.splice));
    while (first < seen && (!path.rowAt(first) || !path.rowAt(first)->evident)) ++first;
    const Sighting* row = path.rowAt(first);
    if (!row) return 0;
    return first == frames.begin() || isAtEdge(*row, frames.pictureSize()) ? entry_ : birth_;
}

double PathOdds::ofDeath(const SplicedPath& path, const HeldFrames& frames) const {
    const Path& past = *path.past.path;
    const Path& future = *path.future.path;
    const std::int64_t seen = past.seenBefore(path.splice);
    std::int64_t last =
        std::max((future.end() > path.splice ? future.end() : std::min(past.end(), path.splice)) - 1, seen);
    while (last > seen && !path.placeAt(last)) --last;
    if (const Sighting* row = path.rowAt(last); row && isAtEdge(*row, frames.pictureSize())) return leaving;
    return future.feed != 0 && frames.end() - last < undecidedFrames ? vanishing_ : death_;
}

double PathOdds::ofGoingOn(const SplicedPath& path, const Verge& before, const Verge& after,
                           Size picture) const {
    const Path& past = *path.past.path;
    const std::int64_t from = past.seenBefore(path.splice);
    const std::int64_t to = path.future.path->seenFrom(path.splice);
    double hidden = 0;
    for (std::int64_t frame = from + 1; frame < to; ++frame) hidden += !path.placeAt(frame);
    const double trusted = absencePerSnapshot * std::min(before.snapshots, std::max(after.snapshots, 1.0));
    const bool joined = &past != path.future.path;
    if (joined && hidden > std::min(limits_.hiddenFrames, trusted)) return impossible;
    // What comes back in over the edge may be anyone.
    if (hidden > 1 && !past.rows.empty() && past.end() <= path.splice && stepsOut(past.rows.back(), picture))
        return impossible;

    double odds = continuity_.travel(before, after);
    if (after.snapshots > 0) odds += continuity_.likeness(before, after);
    if (hidden > 0) odds += vanishingWeight * vanishing_ - absencePower * std::log(hidden);
    // Merged rows say where it was in between.
    std::int64_t left = path.splice - 1;
    while (left > from && !path.placeAt(left)) --left;
    std::int64_t right = path.splice;
    while (right < to && !path.placeAt(right)) ++right;
    const Sighting* last = path.rowAt(left);
    const Sighting* next = path.rowAt(right);
    if (!last || !next) return odds;
    const Vec2 way = next->shape.center - last->shape.center;
    const auto gap = static_cast<double>(right - left);
    const double miss = std::min(lengthOf(way), lengthOf(way - last->velocity * gap));
    if (joined && miss > std::min(limits_.reach, limits_.step * gap + before.size)) return impossible;
    if (left > from || right < to) odds += continuity_.jump(lengthOf(way - last->velocity), gap, before.size);
    return odds;
}

double PathOdds::of(const SplicedPath& path, const HeldFrames& frames) const {
    const std::optional<Verge>& before = path.past.before;
    const std::optional<Verge>& after = path.future.after;
    if (before && after) return ofGoingOn(path, *before, *after, frames.pictureSize());
    if (before) return ofDeath(path, frames);
    return after ? ofBirth(path, frames) : 0;
}

}  // namespace blobscope
