#include "ui/saved_state.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "media/source.hpp"
#include "settings/presets.hpp"

namespace blobscope::ui {
namespace {

constexpr std::size_t maxStateBytes = 32 << 20;
constexpr std::size_t maxRecentSources = 10;
constexpr int maxWindowSide = 16384;

SavedState parseState(const nlohmann::json& json) {
    SavedState state;
    Layout& layout = state.layout;
    layout.window = {std::clamp(json.value("width", 0), 0, maxWindowSide),
                     std::clamp(json.value("height", 0), 0, maxWindowSide)};
    layout.zoom = std::clamp(json.value("zoom", 1.0), minInterfaceZoom, maxInterfaceZoom);
    layout.sidebar = json.value("sidebar", layout.sidebar);
    layout.stages = json.value("stages", layout.stages);
    layout.plots = json.value("plots", layout.plots);
    layout.unfolded = json.value("unfolded", layout.unfolded);
    state.settings = fromToml(json.value("settings", ""), "its settings");
    state.preset = json.value("preset", state.preset);
    state.source = json.value("source", state.source);
    state.recent = json.value("recent", state.recent);
    state.recent.resize(std::min(state.recent.size(), maxRecentSources));
    state.device = json.value("device", state.device);
    if (json.contains("outputMonitor")) state.outputMonitor = json["outputMonitor"].get<std::string>();
    return state;
}

}  // namespace

SavedState loadState(const std::filesystem::path& path) {
    try {
        if (!std::filesystem::exists(path)) return {};
        return parseState(nlohmann::json::parse(readFile(path, maxStateBytes)));
    } catch (const std::exception& error) {
        spdlog::warn("starting with the defaults, since {} is damaged: {:.200}", path.string(), error.what());
        return {};
    }
}

void saveState(const SavedState& state, const std::filesystem::path& path) {
    const Layout& layout = state.layout;
    nlohmann::json json{{"width", layout.window.width}, {"height", layout.window.height},
                        {"zoom", layout.zoom},          {"sidebar", layout.sidebar},
                        {"stages", layout.stages},      {"plots", layout.plots},
                        {"unfolded", layout.unfolded},  {"settings", toToml(state.settings)},
                        {"preset", state.preset},       {"source", state.source},
                        {"recent", state.recent},       {"device", state.device}};
    if (state.outputMonitor) json["outputMonitor"] = *state.outputMonitor;
    std::filesystem::create_directories(path.parent_path());
    writeFileAtomically(path, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void rememberSource(SavedState& state, const std::string& address) {
    state.source.clear();
    if (address == "-" || address == "demo" || withoutPassword(address) != address) return;
    std::error_code ignored;
    const bool isLocal = std::filesystem::exists(address, ignored);
    state.source = isLocal ? std::filesystem::absolute(address).string() : address;
    std::erase(state.recent, state.source);
    state.recent.insert(state.recent.begin(), state.source);
    if (state.recent.size() > maxRecentSources) state.recent.pop_back();
}

}  // namespace blobscope::ui
