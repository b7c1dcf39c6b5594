#include "detect/local_mode.hpp"

namespace blobscope {

Evidence LocalMode::evidence(const Shot& shot, const DetectSettings& settings) {
    signal_ = tools_.filters.apply(lumaSignal(shot.picture), settings);
    DetectSettings inForce = settings;
    surveyed_ = ContrastTuner::isNeeded(settings);
    if (surveyed_) {
        tuner_.observe(tools_.survey(signal_, settings), 0, settings, shot.range.unit());
        tuner_.choose(inForce);
    }
    Evidence found = tuner_.evidence(inForce);
    found.mask = &tools_.masks.makeParted(signal_, limitsAboutZero(inForce), inForce);
    return found;
}

}  // namespace blobscope
