#include "settings/option_fields.hpp"

#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"

namespace blobscope {
namespace {

constexpr std::size_t maxCorners = 1024;
// A corner may lie outside the picture, but a number this large is a pixel position typed by mistake.
constexpr double farthestPlace = 4;

}  // namespace

std::string formatColor(Rgb color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

Rgb parseColor(std::string_view text) {
    std::string_view digits = trim(text);
    if (digits.starts_with('#')) digits.remove_prefix(1);
    unsigned packed = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, packed, 16).ptr != end) {
        throw UsageError("'{:.64}' is not a colour; write it as #RRGGBB", text);
    }
    return {static_cast<std::uint8_t>(packed >> 16), static_cast<std::uint8_t>(packed >> 8),
            static_cast<std::uint8_t>(packed)};
}

std::string formatPlaces(const Polygon& places) {
    std::string text;
    for (const Vec2 place : places) text += fmt::format("{}{},{}", text.empty() ? "" : " ", place.x, place.y);
    return text;
}

Polygon parsePlaces(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view word : split(text, " \t\n,;()")) {
        const std::optional<double> number = parseNumber(word);
        if (!number || std::abs(*number) > farthestPlace) {
            throw UsageError("'{:.64}' is not a fraction of the picture; write X,Y pairs from 0 to 1", word);
        }
        numbers.push_back(*number);
    }
    if (numbers.size() % 2 != 0) throw UsageError("the last place lacks its Y; write X,Y pairs from 0 to 1");
    if (numbers.size() / 2 > maxCorners) throw UsageError("the limit is {} corners", maxCorners);
    Polygon places;
    for (std::size_t i = 0; i < numbers.size(); i += 2) places.push_back({numbers[i], numbers[i + 1]});
    return places;
}

Polygon parsePolygon(std::string_view text) {
    Polygon corners = parsePlaces(text);
    if (corners.size() < 3) throw UsageError("a polygon needs at least three corners, each as X,Y");
    return corners;
}

}  // namespace blobscope
