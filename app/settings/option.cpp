#include "settings/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"
#include "settings/option_fields.hpp"

namespace blobscope {
namespace {

constexpr std::size_t maxListItems = 256;

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::optional<Value> readToggle(const std::string& word) {
    if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "off" || word == "no" || word == "0") return false;
    return std::nullopt;
}

std::optional<Value> readNumber(const Field& field, const std::string& word) {
    if (field.allowsAuto && word == "auto") return Auto();
    const std::optional<double> number = parseNumber(word);
    if (!number || *number < field.range.min || *number > field.range.max) return std::nullopt;
    if (field.kind == Kind::integer && *number != std::floor(*number)) return std::nullopt;
    return *number;
}

// The value in the field's own type, if it can stand for one.
std::optional<Value> readValue(const Field& field, const Value& value) {
    if (const auto* items = std::get_if<std::vector<std::string>>(&value)) {
        if (field.kind != Kind::list) return std::nullopt;
        if (items->size() > maxListItems) throw UsageError("the limit is {} entries", maxListItems);
        return value;
    }
    const std::string text = toText(value);
    const std::string word = toLower(trim(text));
    switch (field.kind) {
        case Kind::toggle: return readToggle(word);
        case Kind::integer:
        case Kind::number: return readNumber(field, word);
        case Kind::choice:
            if (std::ranges::find(field.choices, word) == field.choices.end()) return std::nullopt;
            return word;
        case Kind::list: return word.empty() ? std::vector<std::string>() : std::vector{text};
        default: return text;
    }
}

}  // namespace

std::string_view nearestName(std::string_view typed, std::span<const std::string_view> names) {
    const std::string word = toLower(typed.substr(0, 64));
    // A name that holds the whole word, as min-area holds area, is nearer than its distance says.
    return std::ranges::min(names, {}, [&](std::string_view name) {
        const bool holds = word.size() > 2 && name.find(word) != std::string_view::npos;
        return editDistance(word, name) * (holds ? 1 : 4);
    });
}

const std::vector<Option>& options() {
    static const std::vector<Option> table = [] {
        std::vector<Option> rows;
        for (const auto part : {sourceOptions, detectOptions, outlineOptions, trackOptions,
                                calibrationOptions, networkOptions, recordOptions, overlayOptions}) {
            std::ranges::move(part(), std::back_inserter(rows));
        }
        std::ranges::stable_sort(rows, {}, &Option::section);
        return rows;
    }();
    return table;
}

std::string_view titleOf(Section section) {
    constexpr std::array titles{"Source", "Detect", "Track", "Calibration", "Output", "Overlay"};
    return titles.at(static_cast<std::size_t>(section));
}

const Option& findOption(std::string_view key) {
    std::string spelled = toLower(trim(key));
    std::ranges::replace(spelled, '_', '-');
    std::vector<std::string_view> keys;
    for (const Option& option : options()) {
        if (option.key == spelled) return option;
        keys.push_back(option.key);
    }
    throw UsageError("there is no setting '{:.64}'; the nearest is '{}'", key, nearestName(spelled, keys));
}

void assign(Settings& settings, const Option& option, const Value& value) {
    try {
        if (option.namesFile && toText(value).find("://") != std::string::npos)
            throw UsageError("name a local file, not a URL");
        if (const std::optional<Value> read = readValue(option.field, value)) {
            option.field.set(settings, *read);
            return;
        }
    } catch (const UsageError& error) {
        throw UsageError("{}: {}", option.key, error.what());
    }
    const std::string given = toText(value);
    const std::string hint =
        option.field.kind == Kind::choice
            ? fmt::format("; the nearest is '{}'", nearestName(given, option.field.choices))
            : "";
    throw UsageError("{} takes {}, not '{:.64}'{}", option.key, describeValues(option), given, hint);
}

std::string toText(const Value& value) {
    struct Writer {
        std::string operator()(Auto) const { return "auto"; }
        std::string operator()(bool on) const { return on ? "true" : "false"; }
        std::string operator()(double number) const { return fmt::format("{}", number); }
        std::string operator()(const std::string& text) const { return text; }
        std::string operator()(const std::vector<std::string>& items) const {
            return fmt::format("{}", fmt::join(items, "; "));
        }
    };
    return std::visit(Writer(), value);
}

std::string describeValues(const Option& option) {
    const Field& field = option.field;
    switch (field.kind) {
        case Kind::toggle: return "true or false";
        case Kind::integer:
        case Kind::number:
            return fmt::format("{} from {} to {}{}{}{}",
                               field.kind == Kind::integer ? "a whole number" : "a number", field.range.min,
                               field.range.max, option.unit.empty() ? "" : " ", option.unit,
                               field.allowsAuto ? ", or auto" : "");
        case Kind::choice:
            return fmt::format("{} or {}", fmt::join(field.choices.begin(), field.choices.end() - 1, ", "),
                               field.choices.back());
        case Kind::color: return "#RRGGBB";
        default: return option.unit.empty() ? "text" : std::string(option.unit);
    }
}

}  // namespace blobscope
