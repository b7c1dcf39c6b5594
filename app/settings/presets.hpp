#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "settings/settings.hpp"

namespace blobscope {

struct BuiltInPreset {
    std::string_view name;
    std::string_view purpose;
};

std::span<const BuiltInPreset> builtInPresets();

// Replaces how subjects are found and followed, and keeps what belongs to the site: camera, masks,
// calibration, outputs and overlay.
Settings withBuiltInPreset(const Settings& current, std::string_view name);

// A name with a dot or a slash is a file, which replaces everything, with defaults for what it leaves
// out. Throws a UsageError that names the line.
Settings withPreset(const Settings& current, const std::string& nameOrFile);

// `origin` names the text in messages. What it leaves out stays as in `settings`.
Settings fromToml(std::string_view text, std::string_view origin, Settings settings = {});

// Every value, so that later changes to the defaults leave a saved preset alone.
std::string toToml(const Settings& settings);

void savePreset(const Settings& settings, const std::filesystem::path& path);

}  // namespace blobscope
