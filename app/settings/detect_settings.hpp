#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

enum class Mode { automatic, level, background, local, color };
enum class Polarity { automatic, dark, bright, both };
enum class Comparison { difference, ratio };
enum class CastShadows { keep, drop };
// The parts of the background model that can be switched off. Mirrored in kernels/background/cells.cl.
enum class Heuristic {
    color,
    localNoise,
    exposure,
    whiteBalance,
    flicker,
    stabilisation,
    shade,
    enclosure,
    hysteresis,
    ghosts,
    lamps,
    sceneChange,
    faintParts,
    pooling,
    peaks,
    blinks,
    plainGround,
    necks,
};
enum class PointSet { fill, edge };
enum class Connectivity { four, eight };

// An empty optional means `auto`. Lengths are radii in percent of the picture's shorter side, so that
// one preset serves every size.
struct DetectSettings {
    Mode mode = Mode::automatic;
    Polarity polarity = Polarity::automatic;
    std::optional<double> threshold;  // its unit depends on the mode
    double noiseMargin = 5;           // an `auto` threshold is at least this many times the noise,
    double contrastShare = 45;        // and at least this percentage of the subjects' contrast
    Rgb color{255, 0, 0};
    double radius = 10;  // of the neighbourhood in local mode

    Comparison comparison = Comparison::difference;
    CastShadows castShadows = CastShadows::keep;
    std::optional<double> adaptTime;  // seconds in which the background follows a slow change
    std::optional<double> holdTime;   // seconds before a subject at rest becomes background; 0 is never
    bool freezeBackground = false;
    std::string backgroundFile;
    std::set<Heuristic> without;

    double blur = 0;
    double spotRadius = 0;   // keeps only what stands out on all sides at this distance; 0 is off
    double valleyDepth = 0;  // in percent of the contrast; local mode parts blobs at deeper ones. 0 is off
    double open = 0;
    double close = 0.2;
    std::vector<Polygon> include;  // in fractions of the picture
    std::vector<Polygon> exclude;
    bool fillHoles = false;

    Connectivity connectivity = Connectivity::eight;
    std::optional<int> minArea;   // pixels
    double speckSize = 1.5;       // an `auto` minArea is at most a square with this side
    int maxArea = 0;              // pixels; 0 is no limit
    bool weightedCenters = true;  // of small spots; otherwise every centre is the mean of its pixels
    PointSet pointSet = PointSet::fill;
    int maxPoints = 0;  // 0 is no limit

    bool operator==(const DetectSettings&) const = default;
};

}  // namespace blobscope
