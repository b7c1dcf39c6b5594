#include "cli/setting_flags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "settings/presets.hpp"

namespace blobscope {

void SettingFlags::declare(CLI::App& app, std::span<const Section> omitted) {
    std::string help = "The settings to start from, which other flags override: a file, or one of";
    for (const BuiltInPreset& preset : builtInPresets())
        help += fmt::format("\n  {:<11}{}", preset.name, preset.purpose);
    app.add_option("--preset", preset_, help)->type_name("NAME|FILE.toml");

    const Settings defaults;
    for (const Option& option : options()) {
        if (std::ranges::find(omitted, option.section) == omitted.end()) declareRow(app, option, defaults);
    }
}

void SettingFlags::declareRow(CLI::App& app, const Option& option, const Settings& defaults) {
    const auto keep = [this, &option](const auto& value) { values_.emplace_back(&option, value); };
    const std::string flag = fmt::format("--{}", option.key);
    const std::string initial = toText(option.field.get(defaults));
    const std::string help = fmt::format("{}\nTakes {}. Default: {}.", option.help, describeValues(option),
                                         initial.empty() ? "none" : initial);
    CLI::Option* declared = nullptr;
    if (option.field.kind == Kind::toggle) {
        declared = app.add_flag_function(
            fmt::format("{},!--no-{}", flag, option.key), [keep](std::int64_t count) { keep(count > 0); },
            fmt::format("{}\nDefault: {}.", option.help, initial));
    } else if (option.field.kind == Kind::list) {
        declared = app.add_option_function<std::vector<std::string>>(flag, keep, help);
        declared->allow_extra_args(false)->take_all()->type_name("VALUE");
    } else {
        declared = app.add_option_function<std::string>(flag, keep, help)->type_name("VALUE");
    }
    declared->group(fmt::format("{} settings", titleOf(option.section)));
}

bool SettingFlags::sets(Section section) const {
    return std::ranges::any_of(values_, [&](const auto& given) { return given.first->section == section; });
}

std::vector<const Option*> SettingFlags::given() const {
    std::vector<const Option*> rows(values_.size());
    std::ranges::transform(values_, rows.begin(), [](const auto& value) { return value.first; });
    return rows;
}

void SettingFlags::applyTo(Settings& settings) const {
    for (const auto& [option, value] : values_) assign(settings, *option, value);
}

TrackSettings SettingFlags::appliedTo(const TrackSettings& track) const {
    Settings settings{.track = track};
    applyTo(settings);
    return settings.track;
}

Settings SettingFlags::settings() const {
    Settings settings = withPreset({}, preset_.value_or("auto"));
    applyTo(settings);
    return settings;
}

}  // namespace blobscope
