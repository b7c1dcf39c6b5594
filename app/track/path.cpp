#include "track/path.hpp"

#include "track/posture.hpp"

namespace blobscope {

Snapshot snapshotOf(const Sighting& sighting, const HeldFrame& frame) {
    const Blob& shape = sighting.shape;
    const auto real = [](double value) { return static_cast<float>(value); };
    const Axes axes = axesOf(shape.spread);
    const Vec2 lean = leanOf(shape);
    const double spread = shape.spread.xx + shape.spread.yy;
    Snapshot snapshot{
        .clock = frame.clock,
        .x = real(shape.center.x),
        .y = real(shape.center.y),
        .look = {std::log(real(shape.area)) / 2, std::log(real(axes.major)), std::log(real(axes.minor))},
        .pose = {real(lean.x), real(lean.y), real((shape.spread.xx - shape.spread.yy) / spread),
                 real(2 * shape.spread.xy / spread)}};
    if (const auto& shadings = frame.result->shadings; !shadings.empty())
        std::ranges::copy(shadings[sighting.blob], snapshot.look.begin() + Snapshot::shapeTraits);
    return snapshot;
}

std::int64_t Path::seenBefore(std::int64_t frame) const {
    frame = std::clamp(frame, start, end()) - 1;
    while (frame >= start && at(frame).state != TrackState::seen) --frame;
    return frame;
}

std::int64_t Path::seenFrom(std::int64_t frame) const {
    frame = std::clamp(frame, start, end());
    while (frame < end() && at(frame).state != TrackState::seen) ++frame;
    return frame;
}

void Path::settleBefore(std::int64_t frame, const HeldFrames& frames) {
    frame = std::clamp(frame, start, end());
    if (!born && frame > start) born = frames[start].result->time;
    const auto addTo = [&](Career& sum, std::int64_t from, std::int64_t to) {
        for (; from < to; ++from)
            if (at(from).evident) sum.add(at(from).shape);
    };
    addTo(career, start, frame);
    Career whole = career;
    addTo(whole, frame, end());
    for (Sighting& row : rows) row.career = whole;

    std::vector<Snapshot> latest;
    while ((frame = seenBefore(frame)) >= start && latest.size() < rememberedSnapshots)
        latest.push_back(snapshotOf(at(frame), frames[frame]));
    past.insert(past.end(), latest.rbegin(), latest.rend());
    if (past.size() > rememberedSnapshots) past.erase(past.begin(), past.end() - rememberedSnapshots);
}

void Path::forgetRowsBefore(std::int64_t frame) {
    const std::int64_t count = std::clamp(frame, start, end()) - start;
    rows.erase(rows.begin(), rows.begin() + count);
    start += count;
}

Path startPath(const Sighting& sighting, const HeldFrames& frames, std::int64_t earliest) {
    Path path{
        .serial = sighting.serial, .feed = sighting.serial, .start = frames.end() - 1, .rows = {sighting}};
    for (Sighting row = sighting; row.state == TrackState::seen;) {
        const Trail trail = frames[path.start].trails[row.blob];
        if (trail.blob == noIndex || path.start - trail.framesBack < earliest) break;
        Sighting hidden = row;
        hidden.hide();
        path.rows.insert(path.rows.end(), trail.framesBack - 1, hidden);
        path.start -= trail.framesBack;
        row.blob = trail.blob;
        row.shape = frames[path.start].result->blobs[row.blob];
        path.rows.push_back(row);
    }
    std::ranges::reverse(path.rows);
    return path;
}

}  // namespace blobscope
