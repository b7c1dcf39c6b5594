#include "settings/presets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "settings/migration.hpp"
#include "settings/option.hpp"

namespace blobscope {
namespace {

constexpr std::size_t maxPresetBytes = 16 << 20;

constexpr std::array<BuiltInPreset, 7> presetList{{
    {"auto", "Works out the mode, polarity, threshold and speck size from the video"},
    {"shadow", "Shadows on an unevenly lit wall"},
    {"touch", "Fingertips on an infrared touch table"},
    {"animals", "Animals in an arena, seen from above"},
    {"people", "People before a fixed camera"},
    {"particles", "Small bright points, such as sparks"},
    {"raw", "Every pixel darker than 128, with no cleaning and no tracking"},
}};

struct Entry {
    std::string_view key;
    const toml::node* node;

    unsigned line() const { return node->source().begin.line; }
};

// Keys are unique across sections, so a [heading] is only decoration.
void collectEntries(const toml::table& table, std::vector<Entry>& entries) {
    for (const auto& [key, node] : table) {
        if (node.is_table()) {
            collectEntries(*node.as_table(), entries);
        } else {
            entries.push_back({key.str(), &node});
        }
    }
}

Value valueOf(const Entry& entry) {
    if (const auto* flag = entry.node->as_boolean()) return flag->get();
    if (const auto* text = entry.node->as_string()) return text->get();
    if (const auto number = entry.node->value<double>()) return *number;
    const toml::array* array = entry.node->as_array();
    if (!array || !(array->empty() || array->is_homogeneous<std::string>())) {
        throw UsageError("{} takes {}; put text in quotes", entry.key, describeValues(findOption(entry.key)));
    }
    std::vector<std::string> items;
    for (const toml::node& item : *array) items.push_back(item.as_string()->get());
    return items;
}

toml::table parseToml(std::string_view text, std::string_view origin) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw UsageError(R"({}, line {}: {}. A preset is UTF-8 text with lines such as mode = "level")",
                         origin, error.source().begin.line, error.description());
    }
}

// A file that a preset names lies relative to the preset, wherever the program runs.
void anchorFileNames(Settings& settings, const std::filesystem::path& folder) {
    for (const Option& option : options()) {
        const std::string name = option.namesFile ? toText(option.field.get(settings)) : "";
        if (!name.empty()) assign(settings, option, std::filesystem::absolute(folder / name).string());
    }
}

UsageError unknownPreset(std::string_view name) {
    std::array<std::string_view, presetList.size()> names;
    std::ranges::transform(presetList, names.begin(), &BuiltInPreset::name);
    return UsageError("there is no preset '{:.64}'; the nearest is '{}' (built in: {})", name,
                      nearestName(name, names), fmt::join(names, ", "));
}

bool namesBase(const Entry& entry) {
    return toLower(entry.key) == "preset";
}

std::string tomlText(const Value& value) {
    const auto quoted = [](const std::string& text) {
        std::ostringstream out;
        out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
        return out.str();
    };
    if (std::holds_alternative<bool>(value) || std::holds_alternative<double>(value)) return toText(value);
    const auto* items = std::get_if<std::vector<std::string>>(&value);
    if (!items) return quoted(toText(value));
    std::string lines;
    for (const std::string& item : *items) lines += fmt::format("\n    {},", quoted(item));
    return fmt::format("[{}{}]", lines, lines.empty() ? "" : "\n");
}

}  // namespace

std::span<const BuiltInPreset> builtInPresets() {
    return presetList;
}

Settings withBuiltInPreset(const Settings& current, std::string_view name) {
    const auto file = embeddedFiles().find(fmt::format("app/settings/presets/{}.toml", toLower(trim(name))));
    if (file == embeddedFiles().end()) throw unknownPreset(name);
    const Settings preset = fromToml(file->second, name);
    Settings settings = current;
    settings.detect = preset.detect;
    settings.detect.include = current.detect.include;
    settings.detect.exclude = current.detect.exclude;
    settings.outline = preset.outline;
    settings.track = preset.track;
    return settings;
}

Settings withPreset(const Settings& current, const std::string& nameOrFile) {
    if (nameOrFile.find_first_of("./") == std::string::npos) return withBuiltInPreset(current, nameOrFile);
    if (nameOrFile.find("://") != std::string::npos) throw UsageError("a preset is a local file, not a URL");
    try {
        const std::string text = readFile(nameOrFile, maxPresetBytes);
        if (trim(text).empty()) throw Error("{} is empty; save the preset again", nameOrFile);
        Settings settings = fromToml(text, nameOrFile);
        anchorFileNames(settings, std::filesystem::path(nameOrFile).parent_path());
        return settings;
    } catch (const Error& error) {
        throw UsageError("{}", error.what());
    }
}

Settings fromToml(std::string_view text, std::string_view origin, Settings settings) {
    const toml::table table = parseToml(text, origin);
    std::vector<Entry> entries;
    collectEntries(table, entries);
    std::ranges::sort(entries, {},
                      [](const Entry& entry) { return std::pair(!namesBase(entry), entry.line()); });

    std::map<std::string_view, unsigned> lineOfKey;
    for (const Entry& entry : entries) {
        try {
            const Option* option = namesBase(entry) ? nullptr : &findOption(entry.key);
            const auto [earlier, first] = lineOfKey.emplace(option ? option->key : "preset", entry.line());
            if (!first) throw UsageError("{} is already set on line {}", earlier->first, earlier->second);
            if (option) {
                assign(settings, *option, valueOf(entry));
            } else {
                settings = withBuiltInPreset(settings, entry.node->value_or(std::string()));
            }
        } catch (const UsageError& error) {
            throw UsageError("{}, line {}: {}", origin, entry.line(), error.what());
        }
    }
    std::set<std::string_view> keys;
    for (const auto& [key, line] : lineOfKey) keys.insert(key);
    migrateSavedSettings(keys, settings);
    return settings;
}

std::string toToml(const Settings& settings) {
    std::string text;
    std::optional<Section> section;
    for (const Option& option : options()) {
        if (std::exchange(section, option.section) != option.section) {
            text += fmt::format("{}# {}\n", text.empty() ? "" : "\n", titleOf(option.section));
        }
        text += fmt::format("{} = {}\n", option.key, tomlText(option.field.get(settings)));
    }
    return text;
}

void savePreset(const Settings& settings, const std::filesystem::path& path) {
    Settings anchored = settings;
    anchorFileNames(anchored, {});
    writeFileAtomically(path, toToml(anchored));
}

}  // namespace blobscope
