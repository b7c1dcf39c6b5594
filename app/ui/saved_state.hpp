#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "settings/settings.hpp"

namespace blobscope::ui {

struct Layout {
    Size window;  // zero picks a size that suits the screen
    double zoom = 1;
    bool sidebar = true;
    bool stages = true;
    bool plots = true;
    std::set<std::string> unfolded{"Source", "Detect", "Output"};

    bool operator==(const Layout&) const = default;
};

constexpr double minInterfaceZoom = 0.75;
constexpr double maxInterfaceZoom = 3;

// What the window comes back with.
struct SavedState {
    Layout layout;
    Settings settings;
    std::string preset = "auto";  // a name or a file: what the settings started from
    std::string source;           // empty picks the first camera, else the demo
    std::vector<std::string> recent;
    std::string device;
    std::optional<std::string> outputMonitor;  // while the output view is open

    bool operator==(const SavedState&) const = default;
};

// The defaults if the file is missing or damaged.
SavedState loadState(const std::filesystem::path& path);
void saveState(const SavedState& state, const std::filesystem::path& path);

// Makes it the source to come back to, and the most recent one. An address with a password is not kept.
void rememberSource(SavedState& state, const std::string& address);

}  // namespace blobscope::ui
