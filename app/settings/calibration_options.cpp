#include <cmath>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "settings/option_fields.hpp"

namespace blobscope {
namespace {

Polygon parseCorners(std::string_view text) {
    Polygon corners = parsePlaces(text);
    if (corners.size() != 4) throw UsageError("give four corners, as in \"0,0 1,0 1,1 0,1\"");
    if (!framesScreen(corners))
        throw UsageError(
            "the corners cross, fold inwards or lie on a line; give the screen's top left, top right, "
            "bottom right and bottom left in that order");
    return corners;
}

Polygon parseScaleLine(std::string_view text) {
    if (trim(text).empty()) return {};
    Polygon line = parsePlaces(text);
    if (line.size() != 2 || std::hypot(line[1].x - line[0].x, line[1].y - line[0].y) < 1e-4)
        throw UsageError("give two different places, as in \"0.1,0.5 0.9,0.5\"");
    return line;
}

std::string parseScaleUnit(std::string_view text) {
    constexpr std::size_t maxBytes = 16;
    const std::string_view unit = trim(text);
    const auto isLetter = [](unsigned char c) { return c >= 0x80 || ((c | 32) >= 'a' && (c | 32) <= 'z'); };
    if (unit.empty() || unit.size() > maxBytes || !std::ranges::all_of(unit, isLetter))
        throw UsageError("give a unit of up to {} letters, such as mm", maxBytes);
    return std::string(unit);
}

std::string formatZone(const Zone& zone) {
    return zone.name + ": " + formatPlaces(zone.polygon);
}

Zone parseZone(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string_view name = trim(text.substr(0, colon));
    if (colon == std::string_view::npos || name.empty() || name.size() > maxZoneNameBytes)
        throw UsageError("start a zone with a name of up to {} bytes, as in \"door: 0,0 0.2,0 0.2,1 0,1\"",
                         maxZoneNameBytes);
    return {std::string(name), parsePolygon(text.substr(colon + 1))};
}

Field zonesField() {
    Field field = listField(&Settings::calibration, &CalibrationSettings::zones, formatZone, parseZone);
    field.set = [set = field.set](Settings& settings, const Value& value) {
        const auto& texts = std::get<std::vector<std::string>>(value);
        if (texts.size() > maxZones) throw UsageError("give at most {} zones", maxZones);
        std::set<std::string> names;
        for (const std::string& text : texts)
            if (const auto [name, isNew] = names.insert(parseZone(text).name); !isNew)
                throw UsageError("two zones are named '{}'; rename one", *name);
        set(settings, value);
    };
    return field;
}

bool hasScaleLine(const Settings& settings) {
    return !settings.calibration.scaleLine.empty();
}

}  // namespace

bool framesScreen(const Polygon& corners) {
    if (corners.size() != 4) return false;
    constexpr double leastTurn = 1e-4;  // that of a square a hundredth of the picture wide
    int turns = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 corner = corners[(i + 1) % 4];
        const double turn = cross(corner - corners[i], corners[(i + 2) % 4] - corner);
        turns += static_cast<int>(turn > leastTurn) - static_cast<int>(turn < -leastTurn);
    }
    return std::abs(turns) == 4;
}

std::vector<Option> calibrationOptions() {
    using Group = CalibrationSettings;
    constexpr auto group = &Settings::calibration;
    constexpr Section section = Section::calibration;
    return {
        {.key = "corners",
         .section = section,
         .label = "Corners",
         .unit = "X,Y X,Y X,Y X,Y",
         .help = "Where the screen's top left, top right, bottom right and bottom left corners lie, in "
                 "fractions of the picture.",
         .field = textField(group, &Group::corners, formatPlaces, parseCorners)},
        {.key = "screen-aspect",
         .section = section,
         .label = "Screen aspect",
         .help = "The screen's width over its height, on which angles and real lengths depend. Auto "
                 "estimates it from the perspective of the corners.",
         .field = numberField(group, &Group::screenAspect, {0.02, 50, 4, true})},
        {.key = "distortion",
         .section = section,
         .label = "Lens distortion",
         .help = "Straightens lines that the lens bends: above 0 for the barrel of a wide lens, below 0 "
                 "for a pincushion.",
         .field = numberField(group, &Group::distortion, {-0.8, 0.8}),
         .prominent = true},
        {.key = "mirror",
         .section = section,
         .label = "Mirror",
         .help = "Swaps left and right in calibrated positions.",
         .field = toggleField(group, &Group::mirror),
         .prominent = true},
        {.key = "flip",
         .section = section,
         .label = "Flip",
         .help = "Swaps top and bottom in calibrated positions.",
         .field = toggleField(group, &Group::flip),
         .prominent = true},
        {.key = "scale-line",
         .section = section,
         .label = "Scale line",
         .unit = "X,Y X,Y",
         .help = "Two places, in fractions of the picture, whose real distance is known. Outputs then "
                 "give real positions too.",
         .field = textField(group, &Group::scaleLine, formatPlaces, parseScaleLine)},
        {.key = "scale-length",
         .section = section,
         .label = "Scale length",
         .help = "The real length of the scale line.",
         .field = numberField(group, &Group::scaleLength, {1e-6, 1e9, 1000, true}),
         .prominent = true,
         .applies = hasScaleLine,
         .needs = "scale-line"},
        {.key = "scale-unit",
         .section = section,
         .label = "Scale unit",
         .unit = "UNIT",
         .help = "The unit of the scale's length, and so of real positions.",
         .field = textField(group, &Group::scaleUnit, std::identity(), parseScaleUnit),
         .prominent = true,
         .applies = hasScaleLine,
         .needs = "scale-line"},
        {.key = "zone",
         .section = section,
         .label = "Zones",
         .unit = "NAME: X,Y X,Y X,Y ...",
         .help = "A named polygon, in fractions of the picture. OSC reports how many blobs are in it and "
                 "how many have entered.",
         .field = zonesField()},
    };
}

}  // namespace blobscope
