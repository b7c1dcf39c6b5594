#include "track/reporter.hpp"

#include <utility>

namespace blobscope {
namespace {

constexpr double roundElongation = 1.15;  // below it, the direction of the major axis is noise

Track rowOf(TrackId id, const Blob& blob) {
    const Ellipse ellipse = toEllipse(blob.spread);
    return {.id = id,
            .center = blob.center,
            .box = blob.box,
            .ellipse = ellipse,
            .area = blob.area,
            .meanLuma = blob.meanLuma,
            .heading = ellipse.angle};
}

}  // namespace

void numberBlobs(std::span<const Blob> blobs, std::vector<Track>& tracks, std::vector<TrackId>& blobIds) {
    tracks.clear();
    tracks.reserve(blobs.size());
    blobIds.resize(blobs.size());
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        blobIds[i] = static_cast<TrackId>(i) + 1;
        tracks.push_back(rowOf(blobIds[i], blobs[i]));
    }
}

// The end of the major axis that is nearer to the last heading. Only travel shows which end is the front,
// so the choice is revised when the subject has gone further backwards than it lately went forwards.
double Reporter::Entry::nextHeading(const Sighting& sighting, const Ellipse& ellipse, double frames) {
    const Vec2 travel = sighting.velocity * frames;
    if (ellipse.major < roundElongation * ellipse.minor) {
        const Vec2 swung = forwards + travel * (4 / ellipse.major);
        if (swung != Vec2{}) forwards = swung * (1 / lengthOf(swung));
        return std::atan2(forwards.y + 0.0, forwards.x);
    }
    const Vec2 direction = directionOf(sighting.shape.spread);
    forwards = dot(direction, forwards) < 0 ? direction * -1 : direction;
    progress = std::min(progress + dot(travel, forwards), 3 * ellipse.major);
    if (progress < -ellipse.major / 4) {
        forwards = forwards * -1;
        progress = -progress;
    }
    if (dot(direction, forwards) > 0) return ellipse.angle;
    return ellipse.angle + (ellipse.angle > 0 ? -std::numbers::pi : std::numbers::pi);
}

// The 1-euro filter: a low pass whose cut-off rises with speed, here so that the lag stays within a
// small part of the subject's size.
Vec2 Reporter::Entry::nextSmoothed(const Track& track, double smoothing, double seconds) {
    if (smoothing == 0) return smoothed = track.center;
    const double cutoff = 1 / smoothing + lengthOf(track.velocity) / (0.2 * std::sqrt(track.area));
    const double weight = cutoff * seconds / (1 + cutoff * seconds);
    return smoothed = smoothed + (track.center - smoothed) * weight;
}

void Reporter::reset() {
    entries_.clear();
    selection_ = {};
}

void Reporter::report(const Sightings& sightings, Time time, double framePeriod,
                      const TrackSettings& settings, std::vector<Track>& tracks,
                      std::vector<TrackId>& blobIds) {
    const double seconds = toSeconds(time - std::exchange(lastTime_, time));
    const double rate = framePeriod > 0 ? 1 / framePeriod : 0;
    tracks.clear();
    blobIds.assign(sightings.mainPiece.size(), 0);
    next_.clear();
    auto known = entries_.begin();
    const std::span chosen = selection_.choose(sightings.subjects, settings.subjects, time);
    // In a loop of its own, the roots and angles of several rows overlap.
    for (const Sighting& sighting : chosen) tracks.push_back(rowOf(0, sighting.shape));
    for (const Sighting& sighting : chosen) {
        Track& track = tracks[next_.size()];
        while (known != entries_.end() && known->serial < sighting.serial) ++known;
        const bool isNew = known == entries_.end() || known->serial != sighting.serial;
        Entry& entry =
            next_.emplace_back(isNew ? Entry{sighting.serial, ++lastId_, sighting.born,
                                             directionOf(sighting.shape.spread), sighting.shape.center}
                                     : *known);
        track.id = entry.id;
        track.velocity = sighting.velocity * rate;
        track.heading = entry.nextHeading(sighting, track.ellipse, isNew ? 0 : seconds * rate);
        track.center = entry.nextSmoothed(track, settings.smoothing, isNew ? 0 : seconds);
        track.age = time - entry.born;
        track.state = sighting.state;
        if (sighting.blob == noIndex) continue;
        TrackId& oldest = blobIds[sighting.blob];
        if (oldest == 0 || entry.id < oldest) oldest = entry.id;
    }
    entries_.swap(next_);
    if (!std::ranges::is_sorted(tracks, {}, &Track::id)) std::ranges::sort(tracks, {}, &Track::id);
    for (std::uint32_t blob = 0; blob < blobIds.size(); ++blob)
        blobIds[blob] = blobIds[sightings.wholeOf(blob)];
}

}  // namespace blobscope
