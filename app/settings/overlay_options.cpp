#include <array>

#include "settings/option_fields.hpp"

namespace blobscope {
namespace {

struct Look {
    std::string_view name;
    OverlaySettings overlay;

    OverlaySettings appliedTo(const OverlaySettings& current) const {
        OverlaySettings applied = overlay;
        applied.outputStyle = current.outputStyle;
        applied.outputColor = current.outputColor;
        applied.outputBackground = current.outputBackground;
        return applied;
    }
};

constexpr std::array readyLooks{
    Look{"studio", {}},
    Look{"points",
         {.pointOpacity = 85,
          .outlines = false,
          .boxes = BoxStyle::none,
          .centers = false,
          .labels = LabelStyle::none,
          .trails = false}},
    Look{"lab",
         {.picture = PictureStyle::grey,
          .points = false,
          .curves = false,
          .boxes = BoxStyle::ellipse,
          .trailLength = 10,
          .velocity = true,
          .lineWidth = 1.5}},
    Look{"network",
         {.brightness = 60,
          .coloring = Coloring::single,
          .points = false,
          .outlines = false,
          .boxes = BoxStyle::box,
          .labels = LabelStyle::position,
          .trails = false,
          .links = true,
          .linkDistance = 35,
          .lineWidth = 1.5}},
    Look{"neon",
         {.picture = PictureStyle::grey,
          .brightness = 16,
          .points = false,
          .boxes = BoxStyle::none,
          .centers = false,
          .labels = LabelStyle::none,
          .trailLength = 3,
          .lineWidth = 2.5,
          .glow = 70}},
    Look{"poster",
         {.picture = PictureStyle::none,
          .points = false,
          .fill = true,
          .fillOpacity = 100,
          .outlines = false,
          .boxes = BoxStyle::none,
          .centers = false,
          .labels = LabelStyle::none,
          .trails = false}},
};

// The look is not stored: it is whichever one the other rows add up to.
Field lookField() {
    static constexpr std::string_view custom = "custom";
    Field field{.kind = Kind::choice};
    for (const Look& look : readyLooks) field.choices.push_back(look.name);
    field.choices.push_back(custom);
    field.get = [](const Settings& settings) {
        for (const Look& look : readyLooks)
            if (look.appliedTo(settings.overlay) == settings.overlay) return Value(std::string(look.name));
        return Value(std::string(custom));
    };
    field.set = [](Settings& settings, const Value& value) {
        for (const Look& look : readyLooks)
            if (look.name == std::get<std::string>(value))
                settings.overlay = look.appliedTo(settings.overlay);
    };
    return field;
}

template <bool OverlaySettings::*Layer>
bool layerIsOn(const Settings& settings) {
    return settings.overlay.*Layer;
}

constexpr auto overlayGroup = &Settings::overlay;
constexpr Range overlayPercent{0, 100};

}  // namespace

std::vector<Option> overlayOptions() {
    using O = OverlaySettings;
    std::vector<Option> rows{
        {.key = "look",
         .label = "Look",
         .help =
             "Sets all the overlay's layers and styles at once. The other overlay options then adjust it.",
         .field = lookField(),
         .prominent = true},
        {.key = "picture",
         .label = "Picture",
         .help = "How the video shows under the overlay. With none, the overlay is drawn on black.",
         .field = choiceField(overlayGroup, &O::picture, {"color", "grey", "none"})},
        {.key = "picture-brightness",
         .label = "Brightness",
         .unit = "%",
         .help = "Dims the video so that the overlay stands out. Detection is not affected.",
         .field = numberField(overlayGroup, &O::brightness, overlayPercent),
         .applies = [](const Settings& s) { return s.overlay.picture != PictureStyle::none; }},
        {.key = "coloring",
         .label = "Colours",
         .help = "A colour for each id, or a single one for all.",
         .field = choiceField(overlayGroup, &O::coloring, {"id", "single"})},
        {.key = "overlay-color",
         .label = "Single colour",
         .help = "The colour of every layer when the colouring is single.",
         .field = colorField(overlayGroup, &O::color),
         .applies = [](const Settings& s) { return s.overlay.coloring == Coloring::single; }},
        {.key = "show-points",
         .label = "Points",
         .help = "Draws the point list, as it is recorded. Blobs that have no id yet are grey.",
         .field = toggleField(overlayGroup, &O::points)},
        {.key = "point-size",
         .label = "Point size",
         .unit = "px",
         .help = "Each point's diameter in pixels of the picture. Larger dots suit a thinned point list.",
         .field = numberField(overlayGroup, &O::pointSize, {1, 32, 12}),
         .prominent = true,
         .applies =
             [](const Settings& s) {
                 return s.overlay.points || s.overlay.outputStyle == OutputStyle::points;
             }},
        {.key = "point-opacity",
         .label = "Point opacity",
         .unit = "%",
         .help = "How much the points cover the video.",
         .field = numberField(overlayGroup, &O::pointOpacity, overlayPercent),
         .applies = layerIsOn<&O::points>},
        {.key = "show-fill",
         .label = "Fill",
         .help = "Tints the inside of each outline, whatever the point set.",
         .field = toggleField(overlayGroup, &O::fill)},
        {.key = "fill-opacity",
         .label = "Fill opacity",
         .unit = "%",
         .help = "How much the fill covers the video.",
         .field = numberField(overlayGroup, &O::fillOpacity, overlayPercent),
         .applies = layerIsOn<&O::fill>},
        {.key = "show-outlines",
         .label = "Outlines",
         .help = "Draws each blob's border and its holes.",
         .field = toggleField(overlayGroup, &O::outlines)},
        {.key = "curves",
         .label = "Curved outlines",
         .help = "Draws outlines as curves through their corners. Off shows the polygons that outputs get.",
         .field = toggleField(overlayGroup, &O::curves)},
        {.key = "show-tips",
         .label = "Tips",
         .help = "Rings each fingertip or other point that sticks out of a blob.",
         .field = toggleField(overlayGroup, &O::tips)},
        {.key = "boxes",
         .label = "Boxes",
         .help = "Frames each subject with corner brackets, its bounding box or its fitted ellipse.",
         .field = choiceField(overlayGroup, &O::boxes, {"none", "corners", "box", "ellipse"}),
         .prominent = true},
        {.key = "show-centers",
         .label = "Centres",
         .help =
             "Marks each subject's position: a dot while it is seen, a ring while it is merged or hidden.",
         .field = toggleField(overlayGroup, &O::centers)},
        {.key = "labels",
         .label = "Labels",
         .help = "Tags each subject with its id, or with its id and coordinates.",
         .field = choiceField(overlayGroup, &O::labels, {"none", "id", "position"}),
         .prominent = true},
        {.key = "show-trails",
         .label = "Trails",
         .help = "Draws the path that each subject has just taken.",
         .field = toggleField(overlayGroup, &O::trails)},
        {.key = "trail-length",
         .label = "Trail length",
         .unit = "s",
         .help = "How far back in time a trail reaches.",
         .field = numberField(overlayGroup, &O::trailLength, {0.1, 3600, 60, true}),
         .applies = layerIsOn<&O::trails>},
        {.key = "show-velocity",
         .label = "Velocity",
         .help = "Draws an arrow to where each subject will be in half a second at its present speed.",
         .field = toggleField(overlayGroup, &O::velocity)},
        {.key = "show-links",
         .label = "Links",
         .help = "Joins each subject to its nearest neighbours.",
         .field = toggleField(overlayGroup, &O::links)},
        {.key = "link-distance",
         .label = "Link distance",
         .unit = "%",
         .help = "The longest link, as a share of the picture's longer side.",
         .field = numberField(overlayGroup, &O::linkDistance, {1, 150, 100}),
         .applies = layerIsOn<&O::links>},
        {.key = "line-width",
         .label = "Line width",
         .unit = "pt",
         .help = "The weight of all lines. A point is a pixel of a 720p video, and grows with the picture.",
         .field = numberField(overlayGroup, &O::lineWidth, {0.5, 20, 8})},
        {.key = "glow",
         .label = "Glow",
         .unit = "%",
         .help = "Surrounds lines with light of their own colour. At 0 they have a dark rim instead.",
         .field = numberField(overlayGroup, &O::glow, overlayPercent)},
        {.key = "text-size",
         .label = "Text size",
         .unit = "pt",
         .help = "The height of the labels' text.",
         .field = numberField(overlayGroup, &O::textSize, {8, 72, 32}),
         .applies = [](const Settings& s) { return s.overlay.labels != LabelStyle::none; }},
        {.key = "output-style",
         .label = "Output view",
         .help = "What the calibrated output-only view draws.",
         .field = choiceField(overlayGroup, &O::outputStyle, {"silhouettes", "outlines", "points"})},
        {.key = "output-color",
         .label = "Output colour",
         .help = "The colour of the shapes in the output-only view.",
         .field = colorField(overlayGroup, &O::outputColor)},
        {.key = "output-background",
         .label = "Output background",
         .help = "The colour behind the shapes in the output-only view.",
         .field = colorField(overlayGroup, &O::outputBackground)},
    };
    for (Option& row : rows) row.section = Section::overlay;
    return rows;
}

}  // namespace blobscope
