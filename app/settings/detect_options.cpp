#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "settings/option_fields.hpp"

namespace blobscope {
namespace {

template <Mode mode>
bool inMode(const Settings& settings) {
    return settings.detect.mode == mode;
}

bool measuresContrast(const Settings& settings) {
    return inMode<Mode::background>(settings) || inMode<Mode::local>(settings);
}

// In the order of the enum.
constexpr std::array<std::string_view, 18> heuristicNames{
    "color",       "local-noise", "exposure",   "white-balance", "flicker",      "stabilisation",
    "shade",       "enclosure",   "hysteresis", "ghosts",        "lamps",        "scene-change",
    "faint-parts", "pooling",     "peaks",      "blinks",        "plain-ground", "necks"};

std::string formatHeuristic(Heuristic heuristic) {
    return std::string(heuristicNames[static_cast<std::size_t>(heuristic)]);
}

Heuristic parseHeuristic(std::string_view text) {
    const std::string name = toLower(trim(text));
    const auto* const found = std::ranges::find(heuristicNames, name);
    if (found == heuristicNames.end()) {
        throw UsageError("the background model has no part '{:.64}'; the nearest is '{}'", text,
                         nearestName(name, heuristicNames));
    }
    return static_cast<Heuristic>(found - heuristicNames.begin());
}

}  // namespace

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
         .help = "A luma in level mode, a difference in background and local mode (a percentage by ratio), a "
                 "distance in color mode.",
         .field = numberField(detect, &DetectSettings::threshold, {0, 255}),
         .prominent = true},
        {.key = "noise-margin",
         .section = Section::detect,
         .label = "Noise margin",
         .help = "An auto threshold is at least this many times the measured noise. Lower finds fainter "
                 "subjects.",
         .field = numberField(detect, &DetectSettings::noiseMargin, {1, 50, 15}),
         .applies = measuresContrast},
        {.key = "contrast-share",
         .section = Section::detect,
         .label = "Contrast share",
         .unit = "%",
         .help = "An auto threshold is at least this share of the subjects' usual contrast. Higher drops "
                 "halos and reflections.",
         .field = numberField(detect, &DetectSettings::contrastShare, {0, 90}),
         .applies = measuresContrast},
        {.key = "color",
         .section = Section::detect,
         .label = "Colour",
         .help = "The colour that color mode looks for.",
         .field = colorField(detect, &DetectSettings::color),
         .prominent = true,
         .applies = inMode<Mode::color>},
        {.key = "radius",
         .section = Section::detect,
         .label = "Neighbourhood",
         .unit = "%",
         .help = "How far local mode looks around a pixel, in percent of the picture's shorter side. Keep it "
                 "above the subjects' width.",
         .field = numberField(detect, &DetectSettings::radius, {0.1, 50, 50, true}),
         .prominent = true,
         .applies = inMode<Mode::local>},
        {.key = "compare",
         .section = Section::detect,
         .label = "Compare by",
         .help = "With ratio the threshold is a percentage of the background, so a shadow counts alike on "
                 "dim and bright parts of a wall.",
         .field = choiceField(detect, &DetectSettings::comparison, {"difference", "ratio"}),
         .applies = inMode<Mode::background>},
        {.key = "cast-shadows",
         .section = Section::detect,
         .label = "Cast shadows",
         .help = "With drop, the shadows that subjects cast and patches of light are ground.",
         .field = choiceField(detect, &DetectSettings::castShadows, {"keep", "drop"}),
         .applies = inMode<Mode::background>},
        {.key = "adapt-time",
         .section = Section::detect,
         .label = "Adapt time",
         .unit = "s",
         .help = "How long the background takes to follow a slow change. Auto is 10 s, or 250 frames of a "
                 "time-lapse or a high-speed film.",
         .field = numberField(detect, &DetectSettings::adaptTime, {0.1, 86400, 600, true}),
         .applies = inMode<Mode::background>},
        {.key = "hold-time",
         .section = Section::detect,
         .label = "Hold time",
         .unit = "s",
         .help = "How long a subject may stand still before it becomes background. 0 is for ever. Auto is "
                 "600 s, or 15,000 frames of a time-lapse or a high-speed film.",
         .field = numberField(detect, &DetectSettings::holdTime, {0, 86400, 3600, true}),
         .applies = inMode<Mode::background>},
        {.key = "freeze-background",
         .section = Section::detect,
         .label = "Freeze background",
         .help = "Keeps the background as it is, whatever the light does.",
         .field = toggleField(detect, &DetectSettings::freezeBackground),
         .applies = inMode<Mode::background>},
        {.key = "background-file",
         .section = Section::detect,
         .label = "Background file",
         .unit = "FILE",
         .help = "A picture of the empty scene to start the background from.",
         .field = plainField(Kind::text, detect, &DetectSettings::backgroundFile),
         .namesFile = true,
         .applies = inMode<Mode::background>},
        {.key = "without",
         .section = Section::detect,
         .label = "Without",
         .unit = "PART",
         .help = "Switches off a part of the background model, such as stabilisation, flicker or ghosts. The "
                 "tuning guide lists them.",
         .field = listField(detect, &DetectSettings::without, formatHeuristic, parseHeuristic),
         .applies = inMode<Mode::background>},
        {.key = "blur",
         .section = Section::detect,
         .label = "Blur",
         .unit = "%",
         .help =
             "Averages noise away before the threshold. A radius, in percent of the picture's shorter side.",
         .field = numberField(detect, &DetectSettings::blur, {0, 10, 3})},
        {.key = "spot-radius",
         .section = Section::detect,
         .label = "Spots only",
         .unit = "%",
         .help = "Keeps only spots, such as fingertips, that stand out on all sides at this distance, in "
                 "percent of the picture's shorter side. 0 is off.",
         .field = numberField(detect, &DetectSettings::spotRadius, {0, 20, 8}),
         .applies = measuresContrast},
        {.key = "valley-depth",
         .section = Section::detect,
         .label = "Part at valleys",
         .unit = "%",
         .help =
             "Parts small spots that touch where the contrast between them dips by this share. Lower parts "
             "closer ones. 0 is off.",
         .field = numberField(detect, &DetectSettings::valleyDepth, {0, 100}),
         .applies = inMode<Mode::local>},
        {.key = "open",
         .section = Section::detect,
         .label = "Open",
         .unit = "%",
         .help = "Removes specks and thin parts. A radius, in percent of the picture's shorter side.",
         .field = numberField(detect, &DetectSettings::open, {0, 10, 3})},
        {.key = "close",
         .section = Section::detect,
         .label = "Close",
         .unit = "%",
         .help = "Joins parts across small gaps. A radius, in percent of the picture's shorter side.",
         .field = numberField(detect, &DetectSettings::close, {0, 10, 3})},
        {.key = "fill-holes",
         .section = Section::detect,
         .label = "Fill holes",
         .help = "Whatever a blob encloses becomes part of it.",
         .field = toggleField(detect, &DetectSettings::fillHoles)},
        {.key = "include",
         .section = Section::detect,
         .label = "Include",
         .unit = "X,Y X,Y X,Y ...",
         .help = "Looks only inside these polygons. Corners are fractions of the picture, from 0,0 at the "
                 "top left to 1,1.",
         .field = listField(detect, &DetectSettings::include, formatPlaces, parsePolygon)},
        {.key = "exclude",
         .section = Section::detect,
         .label = "Exclude",
         .unit = "X,Y X,Y X,Y ...",
         .help = "Ignores whatever lies inside these polygons. Corners are fractions of the picture.",
         .field = listField(detect, &DetectSettings::exclude, formatPlaces, parsePolygon)},
        {.key = "min-area",
         .section = Section::detect,
         .label = "Smallest blob",
         .unit = "px",
         .help =
             "Blobs with fewer pixels are dropped. Auto follows the size of the picture and of the subjects.",
         .field = numberField(detect, &DetectSettings::minArea, {0, 1e8, 1e4, true}),
         .prominent = true},
        {.key = "speck-size",
         .section = Section::detect,
         .label = "Speck size",
         .unit = "%",
         .help = "With an auto smallest blob, a square of this side, in percent of the picture's shorter "
                 "side, is always kept. Smaller blobs are kept where the subjects are small.",
         .field = numberField(detect, &DetectSettings::speckSize, {0, 20, 5})},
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
        {.key = "weighted-centers",
         .section = Section::detect,
         .label = "Weighted centres",
         .help = "Small round spots get centres weighted by their contrast, which are exact to a small part "
                 "of a pixel. Otherwise a centre is the mean of the blob's pixels.",
         .field = toggleField(detect, &DetectSettings::weightedCenters)},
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
