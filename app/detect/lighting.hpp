#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/frame.hpp"

namespace blobscope {

// One pixel of a frame and of the background, as lumas.
struct Probe {
    float seen = 0;
    float background = 0;
    bool covered = false;  // by a subject, in the frame before
};

// How the light in a frame differs from that in the background.
struct Lighting {
    static constexpr Size grid{12, 9};

    float gain = 1;
    float offset = 0;
    std::vector<float> cellGains;  // for a lamp that lights the picture unevenly, row by row; else empty
    float noise = 0;               // of the lumas that this explains
    bool newScene = false;         // no light explains the frame
    bool outOfRange = false;       // the frame is black or burnt out, and `gain` is a rough guess
};

// The pixels to probe, as indices into a padded plane, cell by cell of the grid.
std::vector<int> probePlaces(Size size);

// The luma at such a place.
inline float lumaAtPlace(const Frame& frame, int place) {
    return static_cast<float>(frame.lumaAt(place, 0));
}

// The light of a frame that is nearly all black or white, if the background is not. `dimming` is the share
// of its usual light that the background has now, for a fade takes it along.
std::optional<Lighting> lightOutOfRange(std::span<const Probe> probes, float dimming, float unit);

// One gain for the whole picture. `unit` is the luma step that matters.
Lighting fitEvenLighting(std::span<const Probe> probes, float unit);

// The simplest change of light that explains the frame. `usualNoise` is the `noise` of earlier frames.
Lighting fitLighting(std::span<const Probe> probes, float usualNoise, float unit);

}  // namespace blobscope
