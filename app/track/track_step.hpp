#pragma once

#include "settings/track_settings.hpp"
#include "track/observation.hpp"
#include "track/priors.hpp"
#include "track/run_index.hpp"

namespace blobscope {

// An observation with all that is needed to judge it, in pixels and frames. Each value is the user's
// where one was given, and else follows from the priors.
struct TrackStep : Observation {
    TrackStep(const Observation& observation, const RunIndex& runIndex, const TrackSettings& settings,
              const Priors& learned, double elapsedFrames, double framePeriod);

    // The settings, with each `auto` replaced by what was chosen. Times are known from the second frame on.
    TrackSettings inForce(TrackSettings settings, double framePeriod) const;

    const RunIndex& rows;
    const Priors& priors;
    bool joinsFragments;
    double frames;  // since the frame before
    double passingFrames;
    double persistence;
    double stride;     // of a brisk subject; 0 if that is not known yet
    double reach;      // of any search
    double dartReach;  // of a search for a subject that has darted
    double confirmFrames;
    double hiddenFrames;
    double coveredFrames;
    double rivals;  // as in Darts
    double missChance;
    double returnChance;
    double newcomerDensity;  // blobs that no track foresees, per frame and square pixel
};

}  // namespace blobscope
