#pragma once

#include <optional>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

enum class Mode { automatic, level, background, local, color };
enum class Polarity { automatic, dark, bright, both };
enum class PointSet { fill, edge };
enum class Connectivity { four, eight };

// An empty optional means `auto`.
struct DetectSettings {
    Mode mode = Mode::automatic;
    Polarity polarity = Polarity::automatic;
    std::optional<double> threshold;  // its unit depends on the mode
    Rgb color{255, 0, 0};
    std::vector<Polygon> include;  // in fractions of the picture
    std::vector<Polygon> exclude;
    bool fillHoles = false;

    Connectivity connectivity = Connectivity::eight;
    std::optional<int> minArea;  // pixels
    int maxArea = 0;             // pixels; 0 is no limit
    PointSet pointSet = PointSet::fill;
    int maxPoints = 0;  // 0 is no limit

    bool operator==(const DetectSettings&) const = default;
};

}  // namespace blobscope
