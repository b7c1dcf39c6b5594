#include "settings/migration.hpp"

#include <algorithm>
#include <array>

#include "settings/option.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

struct FormerPreset {
    std::string_view name;
    std::string_view lines;
};

// The built-in presets of 0.1.0 that have changed since.
constexpr std::array<FormerPreset, 2> formerPresets{{
    {"people",
     "polarity = 'both'\ncontrast-share = 20\nhold-time = 120\nopen = 0.15\nclose = 0.5\nspeck-size = 2.5\n"
     "covered-time = 2"},
    {"animals",
     "contrast-share = 35\nhold-time = 0\nclose = 0\nspeed = 60\nhidden-time = 2\ncovered-time = 30"},
}};

// Nobody types all of these, and every later release saves cast-shadows.
bool savedByFirstRelease(const std::set<std::string_view>& keys) {
    constexpr std::array<std::string_view, 6> alwaysSaved{
        "image-rate", "noise-margin", "speck-size", "connectivity", "tip-angle", "output-background"};
    return !keys.contains("cast-shadows") &&
           std::ranges::all_of(alwaysSaved, [&](std::string_view key) { return keys.contains(key); });
}

bool sameValue(const Option& option, const Settings& a, const Settings& b) {
    return option.field.get(a) == option.field.get(b);
}

// Most of what set the preset apart is still there.
bool descendsFrom(const Settings& settings, const Settings& preset) {
    int balance = 0;
    for (const Option& option : options()) {
        if (!sameValue(option, preset, {})) balance += sameValue(option, preset, settings) ? 1 : -1;
    }
    return balance > 0;
}

}  // namespace

void migrateSavedSettings(const std::set<std::string_view>& keys, Settings& settings) {
    if (!savedByFirstRelease(keys)) return;
    if (settings.source.imageRate == 30) settings.source.imageRate.reset();
    for (const auto& [name, lines] : formerPresets) {
        const Settings former = fromToml(lines, name);
        if (!descendsFrom(settings, former)) continue;
        const Settings today = withBuiltInPreset({}, name);
        for (const Option& option : options()) {
            if (sameValue(option, settings, former)) option.field.set(settings, option.field.get(today));
        }
        return;
    }
}

}  // namespace blobscope
