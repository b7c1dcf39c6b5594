#pragma once

#include <algorithm>
#include <type_traits>

#include "settings/option.hpp"
#include "settings/settings.hpp"

// Fields for the rows of the option table. Each takes a member of Settings in two steps:
// numberField(&Settings::detect, &DetectSettings::threshold, {0, 255}).
namespace blobscope {

// For a member that `write` turns into a Value and `read` makes from one.
template <typename Group, typename T, typename Write, typename Read>
Field convertedField(Kind kind, Group Settings::*group, T Group::*member, Write write, Read read) {
    return {.kind = kind,
            .get = [=](const Settings& settings) { return Value(write(settings.*group.*member)); },
            .set = [=](Settings& settings, const Value& value) { settings.*group.*member = read(value); }};
}

// For a member whose type is one of Value's.
template <typename Group, typename T>
Field plainField(Kind kind, Group Settings::*group, T Group::*member) {
    return convertedField(kind, group, member, std::identity(),
                          [](const Value& value) { return std::get<T>(value); });
}

template <typename Group>
Field toggleField(Group Settings::*group, bool Group::*member) {
    return plainField(Kind::toggle, group, member);
}

template <typename Group, typename T>
Field numberField(Group Settings::*group, T Group::*member, Range range) {
    Field field = convertedField(
        std::is_integral_v<T> ? Kind::integer : Kind::number, group, member,
        [](T number) { return static_cast<double>(number); },
        [](const Value& value) { return static_cast<T>(std::get<double>(value)); });
    field.range = range;
    return field;
}

// An empty optional is `auto`.
template <typename Group, typename T>
Field numberField(Group Settings::*group, std::optional<T> Group::*member, Range range) {
    Field field = convertedField(
        std::is_integral_v<T> ? Kind::integer : Kind::number, group, member,
        [](std::optional<T> number) { return number ? Value(static_cast<double>(*number)) : Value(Auto()); },
        [](const Value& value) {
            const double* number = std::get_if<double>(&value);
            return number ? std::optional(static_cast<T>(*number)) : std::nullopt;
        });
    field.range = range;
    field.allowsAuto = true;
    return field;
}

// The names are in the order of the enum.
template <typename Group, typename Enum>
Field choiceField(Group Settings::*group, Enum Group::*member, const std::vector<std::string_view>& names) {
    Field field = convertedField(
        Kind::choice, group, member,
        [names](Enum chosen) { return std::string(names[static_cast<std::size_t>(chosen)]); },
        [names](const Value& value) {
            return static_cast<Enum>(std::ranges::find(names, std::get<std::string>(value)) - names.begin());
        });
    field.choices = names;
    return field;
}

// For a member with a text form of its own.
template <typename Group, typename T, typename Format, typename Parse>
Field textField(Group Settings::*group, T Group::*member, Format format, Parse parse,
                Kind kind = Kind::text) {
    return convertedField(kind, group, member, format,
                          [parse](const Value& value) { return parse(std::get<std::string>(value)); });
}

// For a container whose items have a text form.
template <typename Group, typename Items, typename Format, typename Parse>
Field listField(Group Settings::*group, Items Group::*member, Format format, Parse parse) {
    return convertedField(
        Kind::list, group, member,
        [format](const Items& items) {
            std::vector<std::string> texts;
            texts.reserve(items.size());
            for (const auto& item : items) texts.push_back(format(item));
            return texts;
        },
        [parse](const Value& value) {
            Items items;
            for (const auto& text : std::get<std::vector<std::string>>(value))
                items.insert(items.end(), parse(text));
            return items;
        });
}

// #rrggbb.
std::string formatColor(Rgb color);
Rgb parseColor(std::string_view text);

template <typename Group>
Field colorField(Group Settings::*group, Rgb Group::*member) {
    return textField(group, member, formatColor, parseColor, Kind::color);
}

// "X,Y X,Y ...", in fractions of the picture. A polygon has at least three corners.
std::string formatPlaces(const Polygon& places);
Polygon parsePlaces(std::string_view text);
Polygon parsePolygon(std::string_view text);

// The parts of the table, each in the file NAME_options.cpp.
std::vector<Option> sourceOptions();
std::vector<Option> detectOptions();
std::vector<Option> outlineOptions();
std::vector<Option> trackOptions();
std::vector<Option> calibrationOptions();
std::vector<Option> networkOptions();
std::vector<Option> recordOptions();
std::vector<Option> overlayOptions();

}  // namespace blobscope
