#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "settings/option.hpp"
#include "settings/track_settings.hpp"

namespace blobscope {

// --preset, and a flag for each row of the option table. It must stay in place while the app parses.
class SettingFlags {
public:
    // Rows of the `omitted` sections get no flag.
    void declare(CLI::App& app, std::span<const Section> omitted = {});

    const std::optional<std::string>& preset() const { return preset_; }
    bool any() const { return !values_.empty(); }
    bool sets(Section section) const;
    std::vector<const Option*> given() const;

    void applyTo(Settings& settings) const;
    // These with the flags applied.
    TrackSettings appliedTo(const TrackSettings& track) const;
    // The preset with the flags applied.
    Settings settings() const;

private:
    void declareRow(CLI::App& app, const Option& option, const Settings& defaults);

    std::optional<std::string> preset_;
    std::vector<std::pair<const Option*, Value>> values_;
};

}  // namespace blobscope
