#include "track/tracker.hpp"

namespace blobscope {

void Tracker::reset() {
    linker_.reset();
    reporter_.reset();
}

void Tracker::update(const Observation& observation, const TrackSettings& settings,
                     std::vector<Track>& tracks, std::vector<TrackId>& blobIds) {
    if (!settings.enabled || !linker_.follows(observation)) reset();
    if (!settings.enabled) return numberBlobs(observation.blobs, tracks, blobIds);
    const Sightings& sightings = linker_.update(observation, settings, reporter_.counted());
    reporter_.report(sightings, observation.time, linker_.framePeriod(), settings, tracks, blobIds);
}

void Tracker::preview(const Observation& observation, const TrackSettings& settings,
                      std::vector<Track>& tracks, std::vector<TrackId>& blobIds) const {
    Tracker trial = *this;
    TrackSettings atOnce = settings;
    atOnce.confirmTime = 0;
    trial.update(observation, atOnce, tracks, blobIds);
}

}  // namespace blobscope
