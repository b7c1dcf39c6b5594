#include "settings/migration.hpp"

#include <algorithm>
#include <array>

#include "settings/option.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

// What earlier releases saved where their owner had chosen nothing.
constexpr std::string_view formerDefaults =
    "adapt-time = 10\nhold-time = 600\n"
    "speed = 30\nreach = 15\nconfirm-time = 0.15\nhidden-time = 0.7\ncovered-time = 5";

struct FormerPreset {
    std::string_view name;
    std::string_view lines;
};

// The built-in presets that have changed since, some more than once.
constexpr std::array<FormerPreset, 6> formerPresets{{
    {"people",
     "polarity = 'both'\ncontrast-share = 20\nhold-time = 120\nopen = 0.15\nclose = 0.5\nspeck-size = 2.5\n"
     "covered-time = 2"},
    {"people",
     "cast-shadows = 'drop'\nwithout = ['faint-parts']\nhold-time = 120\nspeck-size = 2.5\ncovered-time = 2"},
    {"animals",
     "contrast-share = 35\nhold-time = 0\nclose = 0\nspeed = 60\nhidden-time = 2\ncovered-time = 30"},
    {"animals",
     "cast-shadows = 'drop'\nhold-time = 0\nclose = 0\nspeed = 60\nhidden-time = 2\ncovered-time = 30"},
    {"particles",
     "mode = 'local'\nradius = 5\ncontrast-share = 12\nblur = 0.25\nclose = 0\nspeck-size = 0.6\nspeed = 60\n"
     "confirm-time = 0.03\nhidden-time = 0.2\ncovered-time = 1\njoin-fragments = false"},
    {"raw",
     "mode = 'level'\npolarity = 'dark'\nthreshold = 128\nclose = 0\nmin-area = 0\ntracking = "
     "false\nsimplify = 0"},
}};

// Nobody types all of these, and this release saves look-ahead too.
bool savedByEarlierRelease(const std::set<std::string_view>& keys) {
    constexpr std::array<std::string_view, 6> alwaysSaved{
        "image-rate", "noise-margin", "speck-size", "connectivity", "tip-angle", "output-background"};
    return !keys.contains("look-ahead") &&
           std::ranges::all_of(alwaysSaved, [&](std::string_view key) { return keys.contains(key); });
}

bool sameValue(const Option& option, const Settings& a, const Settings& b) {
    return option.field.get(a) == option.field.get(b);
}

// How much more of what set the preset apart is still there than is gone.
int likeness(const Settings& settings, const Settings& preset, const Settings& defaults) {
    int balance = 0;
    for (const Option& option : options()) {
        if (!sameValue(option, preset, defaults)) balance += sameValue(option, preset, settings) ? 1 : -1;
    }
    return balance;
}

}  // namespace

void migrateSavedSettings(const std::set<std::string_view>& keys, Settings& settings) {
    if (!savedByEarlierRelease(keys)) return;
    // Only 0.1.0 lacks cast-shadows, and it had no `auto` rate.
    if (!keys.contains("cast-shadows") && settings.source.imageRate == 30) settings.source.imageRate.reset();

    const Settings defaults = fromToml(formerDefaults, "defaults");
    Settings former = defaults;
    Settings today;
    int most = 0;
    for (const auto& [name, lines] : formerPresets) {
        const Settings preset = fromToml(lines, name, defaults);
        if (const int balance = likeness(settings, preset, defaults); balance > most)
            std::tie(former, today, most) = std::tuple(preset, withBuiltInPreset({}, name), balance);
    }
    for (const Option& option : options()) {
        if (sameValue(option, settings, former)) option.field.set(settings, option.field.get(today));
    }
}

}  // namespace blobscope
