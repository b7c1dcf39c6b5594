#include "track/bridges.hpp"

#include "track/merge_fit.hpp"

namespace blobscope {
namespace {

constexpr int smoothingPasses = 10;

void moveTo(Sighting& row, Vec2 place, Size picture) {
    row.shape = placedAt(place, row.shape.spread, row.shape.area, row.shape.meanLuma, picture);
}

bool shareBlob(const Path& a, const Path& b, std::int64_t frame) {
    return a.has(frame) && b.has(frame) && a.at(frame).state == TrackState::merged &&
           a.at(frame).blob == b.at(frame).blob;
}

// Two that leave a blob on the sides that they entered on have hardly changed sides twice within it. It is
// likelier that a poor fit did.
void keepSides(Path& a, Path& b, std::int64_t first) {
    std::int64_t end = first;
    double misfit = 0;
    for (; shareBlob(a, b, end); ++end) misfit += (a.at(end).misfit + b.at(end).misfit) / 2;
    if (misfit < Member::poorMisfit * static_cast<double>(end - first)) return;
    if (!a.has(first - 1) || !b.has(first - 1) || !a.has(end) || !b.has(end)) return;
    const auto apart = [&](std::int64_t frame) {
        return a.at(frame).shape.center - b.at(frame).shape.center;
    };
    const Vec2 before = apart(first - 1);
    const Vec2 after = apart(end);
    if (dot(before, after) <= 0) return;
    for (std::int64_t frame = first; frame < end; ++frame) {
        if (dot(apart(frame), before) >= 0 || dot(apart(frame), after) >= 0) continue;
        std::swap(a.at(frame).shape.center, b.at(frame).shape.center);
    }
}

void reviewSharedBlobs(std::span<Path> paths, const HeldFrames& frames, std::int64_t frame) {
    std::vector<std::pair<std::uint32_t, Path*>> merged;
    for (Path& path : paths)
        if (path.has(frame) && path.at(frame).state == TrackState::merged)
            merged.emplace_back(path.at(frame).blob, &path);
    std::ranges::sort(merged);
    for (auto first = merged.begin(), end = first; first != merged.end(); first = end) {
        while (end != merged.end() && end->first == first->first) ++end;
        Path& path = *first->second;
        if (end - first == 1) {
            // Its other members have turned out not to be there.
            Sighting& row = path.at(frame);
            row.shape = frames[frame].result->blobs[row.blob];
            row.state = TrackState::seen;
            row.evident = true;
        } else if (end - first == 2 && !shareBlob(path, *first[1].second, frame - 1)) {
            keepSides(path, *first[1].second, frame);
        }
    }
}

// Hidden rows go in a straight line from where the subject was last known to where it shows again.
void crossHiddenStretches(Path& path, const HeldFrames& frames, std::int64_t end) {
    for (std::int64_t known = path.start, frame = known + 1; frame < path.end() && known < end; ++frame) {
        if (path.at(frame).state == TrackState::predicted) continue;
        const Vec2 from = path.at(known).shape.center;
        const Vec2 velocity = (path.at(frame).shape.center - from) *
                              (1 / std::max(frames[frame].clock - frames[known].clock, 1e-9));
        for (std::int64_t hidden = known + 1; hidden < frame; ++hidden) {
            moveTo(path.at(hidden), from + velocity * (frames[hidden].clock - frames[known].clock),
                   frames[hidden].result->size);
            path.at(hidden).velocity = velocity;
        }
        known = frame;
    }
}

// Fitted places jitter, and jump where two futures were exchanged.
void smoothMergedStretches(Path& path, const HeldFrames& frames, std::int64_t end) {
    for (int pass = 0; pass < smoothingPasses; ++pass) {
        Vec2 before = path.rows.front().shape.center;
        for (std::int64_t frame = path.start + 1; frame < std::min(end + 1, path.end() - 1); ++frame) {
            Sighting& row = path.at(frame);
            const Vec2 after = path.at(frame + 1).shape.center;
            const Vec2 place = row.shape.center;
            if (row.state == TrackState::merged) {
                const HeldFrame& held = frames[frame];
                moveTo(row,
                       clampedTo((before + after) * 0.25 + place * 0.5, held.result->blobs[row.blob].box),
                       held.result->size);
                row.velocity = (after - before) *
                               (1 / std::max(frames[frame + 1].clock - frames[frame - 1].clock, 1e-9));
            }
            before = place;
        }
    }
}

}  // namespace

void bridgeGaps(std::span<Path> paths, const HeldFrames& frames, std::int64_t end) {
    for (std::int64_t frame = frames.begin(); frame < end; ++frame) reviewSharedBlobs(paths, frames, frame);
    for (Path& path : paths) {
        if (path.rows.empty()) continue;
        crossHiddenStretches(path, frames, end);
        smoothMergedStretches(path, frames, end);
    }
}

}  // namespace blobscope
