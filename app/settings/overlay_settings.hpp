#pragma once

#include <cstdint>

#include "core/units.hpp"

namespace blobscope {

enum class PictureStyle : std::uint8_t { color, grey, none };
enum class Coloring : std::uint8_t { id, single };
enum class BoxStyle : std::uint8_t { none, corners, box, ellipse };
enum class LabelStyle : std::uint8_t { none, id, position };
enum class OutputStyle : std::uint8_t { silhouettes, outlines, points };

// What the window and exported video draw. Line and text sizes are in points: pixels of an ordinary
// screen, or of a 720p video.
struct OverlaySettings {
    PictureStyle picture = PictureStyle::color;
    double brightness = 100;  // percent
    Coloring coloring = Coloring::id;
    Rgb color{255, 255, 255};

    bool points = true;
    double pointSize = 1;      // pixels of the picture
    double pointOpacity = 55;  // percent
    bool fill = false;
    double fillOpacity = 40;  // percent
    bool outlines = true;
    bool curves = true;  // round off the outlines' gentle corners
    bool tips = false;
    BoxStyle boxes = BoxStyle::corners;
    bool centers = true;
    LabelStyle labels = LabelStyle::id;
    bool trails = true;
    double trailLength = 2;  // seconds
    bool velocity = false;
    bool links = false;
    double linkDistance = 25;  // percent of the picture's longer side

    double lineWidth = 2;
    double glow = 0;  // percent; at 0, lines get a dark rim instead
    double textSize = 14;

    // The output-only view. A look leaves these alone.
    OutputStyle outputStyle = OutputStyle::silhouettes;
    Rgb outputColor{255, 255, 255};
    Rgb outputBackground{0, 0, 0};

    bool operator==(const OverlaySettings&) const = default;
};

}  // namespace blobscope
