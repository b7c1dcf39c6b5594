#include "ui/landmarks.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

namespace blobscope::ui {
namespace {

const char* const landmarkFile = std::getenv("BLOBSCOPE_LANDMARKS");
nlohmann::json landmarksOfFrame;

}  // namespace

void landmark(std::string_view name, Rect place, std::string_view text) {
    if (!landmarkFile) return;
    const ImVec2 center = place.center();
    const auto isShown = [](ImVec2 point) { return ImGui::IsRectVisible(point, point); };
    landmarksOfFrame[std::string(name)] = {
        {"box", {place.min.x, place.min.y, place.max.x, place.max.y}},
        {"visible", isShown(center - ImVec2(0, 3)) && isShown(center + ImVec2(0, 3))},
        {"enabled", ImGui::GetStyle().Alpha == 1},
        {"text", text}};
}

void publishLandmarks(bool settled) {
    if (!landmarkFile) return;
    const ImGuiIO& io = ImGui::GetIO();
    const nlohmann::json frame{{"frame", ImGui::GetFrameCount()},
                               {"settled", settled},
                               {"typing", io.WantTextInput},
                               {"mouse", {io.MousePos.x, io.MousePos.y}},
                               {"landmarks", std::move(landmarksOfFrame)}};
    landmarksOfFrame = {};
    const std::string draft = std::string(landmarkFile) + ".new";
    std::ofstream(draft) << frame.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    std::filesystem::rename(draft, landmarkFile);
}

}  // namespace blobscope::ui
