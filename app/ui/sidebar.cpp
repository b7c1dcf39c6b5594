#include "ui/sidebar.hpp"

#include <fmt/core.h>

#include "settings/presets.hpp"
#include "ui/actions.hpp"
#include "ui/commands.hpp"
#include "ui/option_row.hpp"
#include "ui/output_window.hpp"
#include "ui/slider.hpp"

namespace blobscope::ui {
namespace {

using NamedActions = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void drawButtonLine(Workspace& work, NamedActions buttons) {
    const float width = shareOfLine(static_cast<int>(buttons.size()));
    for (const auto& [id, text] : buttons) {
        if (id != buttons.begin()->first) ImGui::SameLine();
        actionButton(work, id, text, width);
    }
}

void drawPresetPicker(Workspace& work) {
    Tuning& tuning = work.tuning;
    drawText(reserve(px(46), controlHeight()).inset(px(2), 0), "Preset", color::label);
    ImGui::SameLine();
    const std::string name = std::filesystem::path(tuning.preset()).filename().string();
    const float width = ImGui::GetContentRegionAvail().x - 3 * controlHeight() - px(8);
    if (beginDropdown("preset", tuning.differsFromPreset() ? name + ", changed" : name, width)) {
        for (const auto& [builtIn, purpose] : builtInPresets()) {
            if (entry(fmt::format("preset.{}", builtIn), builtIn, builtIn == tuning.preset(), purpose)) {
                tuning.loadPreset(std::string(builtIn));
            }
        }
        ImGui::Separator();
        if (entry("preset.load", "Load from a file…")) askForPreset(work);
        if (entry("preset.save", "Save as…")) askToSavePreset(work);
        ImGui::EndPopup();
    }
    tooltip("Preset",
            "A starting point for a kind of subject. It keeps your masks, calibration and outputs.");
    ImGui::SameLine(0, px(8));
    actionIcon(work, "save-preset", Icon::save);
    ImGui::SameLine(0, 0);
    actionIcon(work, "undo", Icon::undo);
    ImGui::SameLine(0, 0);
    actionIcon(work, "redo", Icon::redo);
}

void drawThresholdHistogram(Workspace& work, const Option& option) {
    const Disabled disabled(!work.detects());
    const double threshold =
        work.settings().detect.threshold.value_or(work.inForce.detect.threshold.value_or(0));
    if (const auto dragged = histogramSlider("histogram", work.view.inspection, threshold)) {
        work.set(option, std::clamp(*dragged, option.field.range.min, option.field.range.max));
    }
    tooltip("Histogram", "How many pixels have each value that the threshold cuts. The lit side counts.",
            "Drag to set the threshold.");
}

void drawBackgroundButtons(Workspace& work) {
    const Disabled disabled(!findAction("capture-background").isEnabled(work));
    beginRow("Background",
             "What background mode compares each frame with. The Tools menu saves and loads it.");
    const UseFont small(Font::small);
    drawButtonLine(work, {{"capture-background", "Capture"},
                          {"relearn-background", "Relearn"},
                          {"freeze-background", "Freeze"}});
}

// The overlay's layers are switched side by side.
bool isLayer(const Option& option) {
    return option.key.starts_with("show-");
}

void drawLayerSwitches(Workspace& work) {
    constexpr int columns = 4;
    const UseFont small(Font::small);
    const float width = shareOfLine(columns);
    int count = 0;
    for (const Option& option : options()) {
        if (!isLayer(option)) continue;
        if (count++ % columns != 0) ImGui::SameLine();
        const bool on = std::get<bool>(option.field.get(work.settings()));
        if (button(option.key, option.label, width, on ? Emphasis::strong : Emphasis::plain))
            work.set(option, !on);
        tooltip(option.label, option.help, fmt::format("--{}", option.key));
    }
}

void drawOutputViewChoice(Workspace& work) {
    const float width = beginRow("Output view", findAction("output-view").help, "--output-view");
    const std::vector<std::string> monitors = monitorNames();
    std::optional<std::string>& open = work.state.outputMonitor;
    const std::string current = open.value_or(work.outputChoice);
    const std::size_t chosen = chooseMonitor(monitors, current);
    if (beginDropdown("monitor", chosen < monitors.size() ? monitors[chosen] : current, width - px(38))) {
        for (std::size_t i = 0; i < monitors.size(); ++i) {
            if (!entry(fmt::format("monitor.{}", i + 1), monitors[i], i == chosen)) continue;
            work.outputChoice = monitors[i];
            if (open) open = monitors[i];
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(6));
    bool shown = open.has_value();
    finishActionControl(work, findAction("output-view"), toggle("output-view", shown));
}

void drawRecordingPlace(const SinkStatus& recording) {
    const UseFont small(Font::small);
    const Rect place = reserve(0, px(18));
    drawText(place.inset(px(2), 0), "Recording to " + recording.name, color::danger);
    landmark("recording", place, recording.name);
    tooltip(recording.name);
}

// What a section has besides its options.
void drawSectionTop(Workspace& work, SourcePanel& sourcePanel, Section section) {
    if (section == Section::source) sourcePanel.draw(work);
    if (section == Section::calibration) {
        drawButtonLine(work, {{"tool-corners", "Corners"}, {"tool-scale", "Scale"}, {"tool-zone", "Zones"}});
    }
    if (section == Section::output) {
        drawButtonLine(work, {{"export", "Process whole file…"}, {"export-video", "Export video…"}});
        if (work.status.recording) drawRecordingPlace(*work.status.recording);
        drawOutputViewChoice(work);
    }
}

void drawOptions(Workspace& work, Section section, bool prominent) {
    for (const Option& option : options()) {
        if (option.section != section || option.prominent != prominent || isLayer(option)) continue;
        drawOptionRow(work, option);
        if (option.key == "threshold") drawThresholdHistogram(work, option);
        if (option.key == "look") drawLayerSwitches(work);
    }
}

void drawSection(Workspace& work, SourcePanel& sourcePanel, Section section) {
    const std::string title(titleOf(section));
    if (!rememberedFold(work, title, title, true)) return;
    drawSectionTop(work, sourcePanel, section);
    drawOptions(work, section, true);
    if (section == Section::detect) drawBackgroundButtons(work);
    if (rememberedFold(work, title + ".more", "More", false)) drawOptions(work, section, false);
}

}  // namespace

void drawSidebar(Workspace& work, SourcePanel& sourcePanel, Rect place) {
    {
        const Panel top("preset", place.cutTop(controlHeight() + px(10)), {px(10), px(2)});
        drawPresetPicker(work);
    }
    const Panel panel("sidebar", place, {});
    landmark("sidebar", place);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(2)});
    beginPaddedChild("sections", {});
    ImGui::PopStyleVar();
    for (const Section section : {Section::source, Section::detect, Section::track, Section::calibration,
                                  Section::output, Section::overlay}) {
        drawSection(work, sourcePanel, section);
    }
    ImGui::EndChild();
}

}  // namespace blobscope::ui
