#pragma once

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
};

// The pixels to probe, as indices into a padded plane, cell by cell of the grid.
std::vector<int> probePlaces(Size size);

// The luma at such a place.
inline float lumaAtPlace(const Frame& frame, int place) {
    return static_cast<float>(frame.lumaAt(place, 0));
}

// One gain for the whole picture. `unit` is the luma step that matters.
Lighting fitEvenLighting(std::span<const Probe> probes, float unit);

// The simplest change of light that explains the frame. `usualNoise` is the `noise` of earlier frames.
Lighting fitLighting(std::span<const Probe> probes, float usualNoise, float unit);

}  // namespace blobscope
