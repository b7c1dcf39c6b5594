#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/units.hpp"

namespace blobscope {

struct Settings;

// The headings of --help, the reference page and the sidebar.
enum class Section { source, detect, track, calibration, output, overlay };

std::string_view titleOf(Section section);

enum class Kind {
    toggle,   // bool
    integer,  // double, whole
    number,   // double
    choice,   // std::string, one of `choices`
    color,    // std::string, #rrggbb
    text,     // std::string
    list      // std::vector<std::string>; the flag may repeat
};

struct Auto {
    bool operator==(const Auto&) const = default;
};

using Value = std::variant<Auto, bool, double, std::string, std::vector<std::string>>;

struct Range {
    double min = 0;
    double max = 0;
    double sliderMax = 0;  // where the slider ends, if sooner than `max`
    bool logarithmic = false;
};

// How an option reaches its member of Settings. option_fields.hpp makes these.
struct Field {
    Kind kind = Kind::text;
    Range range;
    bool allowsAuto = false;
    std::vector<std::string_view> choices;
    std::function<Value(const Settings&)> get;
    // Gets a value of the field's kind and range. Throws a UsageError for text that it cannot read.
    std::function<void(Settings&, const Value&)> set;
};

// One row of the option table, the only place where a setting is spelled out.
struct Option {
    std::string_view key;  // the flag without its dashes, the TOML key and the OSC address
    Section section = Section::detect;
    std::string_view label;
    std::string_view unit;  // for text and lists: the form, such as HOST:PORT
    std::string_view help;  // the effect, in a sentence or two
    Field field;
    bool prominent = false;  // shown in the sidebar without unfolding anything
    bool namesFile = false;  // never set by remote control
    // Whether it has any effect. The window passes settings with `auto` choices filled in.
    bool (*applies)(const Settings&) = nullptr;
    std::string_view needs;  // the key of the option that `applies` waits for, if it is one
};

// Every option, in the order of the work.
const std::vector<Option>& options();

// Throws a UsageError that names the nearest key.
const Option& findOption(std::string_view key);

// Sets a value as a user gave it: text is read by the option's kind, in any letter case. Throws a
// UsageError that names the option and what it takes, and then leaves the settings as they were.
void assign(Settings& settings, const Option& option, const Value& value);

// As a user would type it.
std::string toText(const Value& value);

// What the option takes, for --help: "0 to 255, or auto".
std::string describeValues(const Option& option);

// The name that a user most likely meant.
std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names);

}  // namespace blobscope
