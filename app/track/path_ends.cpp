#include "track/path_ends.hpp"

#include "track/blob_grid.hpp"
#include "track/merge_fit.hpp"
#include "track/pieces.hpp"

namespace blobscope {
namespace {

constexpr double carrierReach = 2;  // squared radii of a blob, within which a subject can have come out of it
constexpr double mostFramesWithoutSigns = 10;  // beyond those with some, through which it is traced back

// How many of these rows, which lead away from a sighting, are worth keeping: the number at which the
// signs of the subject are furthest ahead of the rows without any.
template <typename Rows>
std::ptrdiff_t countEvident(Rows first, Rows last) {
    double balance = 0;
    double best = 0;
    std::ptrdiff_t count = 0;
    for (Rows row = first; row != last; ++row) {
        balance += row->evident ? 1 : -1;
        if (balance > best) std::tie(best, count) = std::pair(balance, row - first + 1);
    }
    return count;
}

// The usual shape of a path's next sightings.
Appearance appearanceFrom(const Path& path, std::int64_t frame) {
    Appearance appearance{Look(path.at(frame).shape)};
    const std::int64_t end = std::min<std::int64_t>(frame + Path::rememberedSnapshots / 2, path.end());
    while (++frame < end)
        if (path.isSeen(frame)) appearance.learn(Look(path.at(frame).shape), 1, Path::rememberedSnapshots);
    return appearance;
}

// Finds the path whose shape, a frame earlier, lay where another starts.
class Carriers {
public:
    Carriers(std::span<Path> paths, const HeldFrames& frames, std::int64_t start)
        : before_(start - 1), mainPiece_(frames[before_].mainPiece), owners_(mainPiece_.size()) {
        grid_.build(frames[before_].result->blobs, frames.pictureSize());
        for (Path& path : paths) {
            if (path.isSeen(before_) && path.has(start) && path.at(start).blob != noIndex)
                owners_[path.at(before_).blob] = &path;
        }
    }

    Path* of(const Blob& first, Size picture) {
        Path* nearest = nullptr;
        double least = carrierReach;
        for (const auto& neighbour : grid_.near(first.center, picture.width + picture.height)) {
            Path* owner = owners_[mainPiece_[neighbour.blob]];
            if (!owner) continue;
            const Blob& host = owner->at(before_).shape;
            const double radius = Body(host.center, host.spread).squaredRadiusAt(first.center);
            if (host.area > first.area && radius < least) std::tie(nearest, least) = std::pair(owner, radius);
        }
        return nearest;
    }

private:
    std::int64_t before_;
    std::span<const std::uint32_t> mainPiece_;
    std::vector<Path*> owners_;
    BlobGrid grid_;
};

// Two that part slowly were first taken for pieces of one. Gives the path one more row from those.
bool reclaimPieces(Path& carrier, Path& path, HeldFrames& frames) {
    const std::int64_t frame = path.start - 1;
    if (!carrier.isSeen(frame)) return false;
    const std::vector<Blob>& blobs = frames[frame].result->blobs;
    std::vector<std::uint32_t>& mainPiece = frames[frame].mainPiece;
    const std::uint32_t main = carrier.at(frame).blob;
    if (carrier.at(frame).shape.area == blobs[main].area) return false;

    const std::array next{path.rows.front().shape, carrier.at(path.start).shape};
    std::array<std::vector<std::uint32_t>, 2> pieces;
    std::array<Blob, 2> shapes;
    for (std::uint32_t blob = 0; blob < blobs.size(); ++blob) {
        if (mainPiece[blob] != main) continue;
        const Vec2 place = blobs[blob].center;
        const std::size_t side = lengthOf(place - next[0].center) < lengthOf(place - next[1].center) ? 0 : 1;
        shapes[side] = pieces[side].empty() ? blobs[blob] : united(shapes[side], blobs[blob]);
        pieces[side].push_back(blob);
    }
    if (2 * shapes[0].area < next[0].area || 2 * shapes[1].area < next[1].area) return false;

    path.rows.insert(path.rows.begin(), carrier.at(frame));
    --path.start;
    for (std::size_t side = 0; side < 2; ++side) {
        Sighting& row = (side == 0 ? path : carrier).at(frame);
        row.shape = shapes[side];
        row.blob = pieces[side].front();
        for (const std::uint32_t piece : pieces[side]) mainPiece[piece] = row.blob;
    }
    return true;
}

void traceThrough(Path& carrier, Path& path, HeldFrames& frames) {
    while (reclaimPieces(carrier, path, frames)) {
    }
    const std::array pair{&path, &carrier};
    const std::array looks{appearanceFrom(path, path.start), appearanceFrom(carrier, path.start)};
    std::array<Member, 2> members;
    for (std::size_t i = 0; i < 2; ++i) {
        const Blob& shape = pair[i]->at(path.start).shape;
        members[i] = {shape.center, directionOf(shape.spread), looks[i].solidAxes()};
    }

    std::array<std::vector<Sighting>, 2> rows;
    Vec2 middle = united(path.rows.front().shape, carrier.at(path.start).shape).center;
    MergeFit mergeFit;
    RunIndex runIndex;
    double balance = 0;
    for (std::int64_t frame = path.start - 1;
         carrier.has(frame) && carrier.at(frame).blob != noIndex && balance > -mostFramesWithoutSigns;
         --frame) {
        const FrameResult& result = *frames[frame].result;
        const Sighting& carried = carrier.at(frame);
        const Blob& host = result.blobs[carried.blob];
        const Vec2 shift = carried.shape.center - std::exchange(middle, carried.shape.center);
        for (Member& member : members) member.center = member.center + shift;
        bool evident = false;
        if (carried.state == TrackState::seen) {
            runIndex.build(result.runs, result.size.height);
            mergeFit.fit(members, carried.blob, host.box, runIndex);
            const std::array others{&looks[1]};
            evident = showsSignsOf(looks[0], others, {carried.blob, host, members, runIndex, mergeFit});
            balance = std::min(balance + (evident ? 1 : -1), 0.0);
        }
        for (std::size_t i = 0; i < 2; ++i) {
            Sighting& row = rows[i].emplace_back(carried);
            row.shape = placedAt(members[i].center, spreadOf(looks[i].usual().axes(), members[i].direction),
                                 looks[i].area(), looks[i].usual().luma(), result.size);
            row.state = TrackState::merged;
            row.evident = evident;
        }
    }
    const std::ptrdiff_t count = countEvident(rows[0].begin(), rows[0].end());
    for (std::ptrdiff_t i = 0; i < count; ++i) {
        rows[1][i].evident = true;
        carrier.at(path.start - 1 - i) = rows[1][i];
    }
    path.rows.insert(path.rows.begin(), rows[0].rend() - count, rows[0].rend());
    path.start -= count;
}

}  // namespace

void trimEnd(Path& path) {
    const auto unseen = path.rows.begin() + (path.seenBefore(path.end()) + 1 - path.start);
    path.rows.erase(unseen + countEvident(unseen, path.rows.end()), path.rows.end());
}

void trimStart(Path& path) {
    const std::int64_t seen = path.seenFrom(path.start);
    const auto unseen = path.rows.rend() - (seen - path.start);
    // One that has only ever been merged starts where it first shows.
    const auto firstEvident = std::ranges::find(path.rows, true, &Sighting::evident);
    path.forgetRowsBefore(seen < path.end() ? seen - countEvident(unseen, path.rows.rend())
                                            : path.start + (firstEvident - path.rows.begin()));
}

void traceBack(std::span<Path> paths, HeldFrames& frames, std::int64_t end) {
    std::vector<std::vector<Path*>> starting(frames.size());
    for (Path& path : paths) {
        if (path.born || path.rows.empty() || path.start >= end || std::exchange(path.tracedBack, true))
            continue;
        starting[path.start - frames.begin()].push_back(&path);
    }
    for (std::int64_t frame = frames.begin() + 1; frame < end; ++frame) {
        if (starting[frame - frames.begin()].empty()) continue;
        Carriers carriers(paths, frames, frame);
        for (Path* path : starting[frame - frames.begin()]) {
            if (Path* carrier = carriers.of(path->rows.front().shape, frames.pictureSize()))
                traceThrough(*carrier, *path, frames);
        }
    }
}

void absorb(Path& piece, Path& whole, HeldFrames& frames, std::int64_t earliest) {
    const Serial fused = piece.feed;
    for (; piece.end() > std::max(piece.start, earliest) && piece.rows.back().serial == fused;
         piece.rows.pop_back()) {
        const Sighting& part = piece.rows.back();
        const std::int64_t frame = piece.end() - 1;
        if (!whole.has(frame)) {
            // The piece was there first, so the whole begins with it.
            if (whole.born || frame != whole.start - 1) return;
            whole.rows.insert(whole.rows.begin(), part);
            --whole.start;
            continue;
        }
        Sighting& row = whole.at(frame);
        if (row.blob != part.blob && gapBetween(row.shape, part.shape) > 1) return;
        if (part.state != TrackState::seen || row.state == TrackState::merged) continue;
        if (row.state == TrackState::predicted) {
            row = part;
            continue;
        }
        row.shape = united(row.shape, part.shape);
        frames[frame].mainPiece[part.blob] = row.blob;
    }
}

}  // namespace blobscope
