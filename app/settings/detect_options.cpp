#include "settings/option_fields.hpp"

namespace blobscope {

std::vector<Option> detectOptions() {
    constexpr auto detect = &Settings::detect;
    return {
        {.key = "mode",
         .section = Section::detect,
         .label = "Mode",
         .help =
             "What a pixel is compared with: a level, a learned background, its neighbourhood or a colour.",
         .field =
             choiceField(detect, &DetectSettings::mode, {"auto", "level", "background", "local", "color"}),
         .prominent = true},
        {.key = "polarity",
         .section = Section::detect,
         .label = "Polarity",
         .help = "Whether subjects are darker or brighter than what they are compared with.",
         .field = choiceField(detect, &DetectSettings::polarity, {"auto", "dark", "bright", "both"}),
         .prominent = true,
         .applies = [](const Settings& settings) { return settings.detect.mode != Mode::color; }},
        {.key = "threshold",
         .section = Section::detect,
         .label = "Threshold",
         .help = "A luma in level mode, a difference in background and local mode, a distance in color mode.",
         .field = numberField(detect, &DetectSettings::threshold, {0, 255}),
         .prominent = true},
        {.key = "min-area",
         .section = Section::detect,
         .label = "Smallest blob",
         .unit = "px",
         .help = "Blobs with fewer pixels are dropped. Auto scales with the picture.",
         .field = numberField(detect, &DetectSettings::minArea, {0, 1e8, 1e4, true}),
         .prominent = true},
        {.key = "max-area",
         .section = Section::detect,
         .label = "Largest blob",
         .unit = "px",
         .help = "Blobs with more pixels are dropped. 0 is no limit.",
         .field = numberField(detect, &DetectSettings::maxArea, {0, 1e8, 2e6, true})},
        {.key = "connectivity",
         .section = Section::detect,
         .label = "Connectivity",
         .help = "With 8, pixels that touch at a corner belong to one blob.",
         .field = choiceField(detect, &DetectSettings::connectivity, {"4", "8"})},
        {.key = "point-set",
         .section = Section::detect,
         .label = "Point set",
         .help = "All pixels of the blobs, or only those on their borders.",
         .field = choiceField(detect, &DetectSettings::pointSet, {"fill", "edge"}),
         .prominent = true},
        {.key = "max-points",
         .section = Section::detect,
         .label = "Most points",
         .help = "At most this many points a frame, thinned evenly over the picture. 0 is no limit.",
         .field = numberField(detect, &DetectSettings::maxPoints, {0, 1e8, 1e6, true})},
    };
}

}  // namespace blobscope
