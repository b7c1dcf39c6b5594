#pragma once

#include "detect/detection_mode.hpp"
#include "detect/known_subjects.hpp"

namespace blobscope {

// A frame of a file. Its pixel at x shows the ground's at x + shift.
struct PlacedSample {
    Frame frame;
    Vec2 shift;
};

// Paints over the subjects in a file's ground, if that is plain but for things that stand out.
// Tells what they are like, or nothing if there were none. `ground` is deep. `unit` is the luma step
// that matters. Waits for the device.
std::optional<KnownSubjects> eraseSubjectsOnPlainGround(const Frame& ground,
                                                        std::span<const PlacedSample> samples,
                                                        Polarity polarity, bool nothingMoves, double unit,
                                                        ModeTools& tools);

}  // namespace blobscope
