#include "ui/option_row.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/slider.hpp"
#include "ui/widgets.hpp"

namespace blobscope::ui {
namespace {

constexpr float labelColumn = 118;
constexpr float resetColumn = 22;

// One option's control. Each method returns the value that the user gave, if any.
struct OptionControl {
    Workspace& work;
    const Option& option;
    Value value;
    Value inForce;
    float width;

    std::string part(std::string_view name) const { return fmt::format("{}.{}", option.key, name); }
    const std::string& text() const { return std::get<std::string>(value); }

    std::optional<Value> flag() const {
        bool on = std::get<bool>(value);
        return toggle(option.key, on) ? std::optional<Value>(on) : std::nullopt;
    }

    bool inPercent() const { return option.key == "threshold" && work.view.inspection.thresholdIsPercent; }

    std::string withUnit(double number) const {
        return fmt::format("{} {}", shortNumber(number), inPercent() ? "%" : option.unit);
    }

    std::optional<Value> number() const {
        const bool automatic = std::holds_alternative<Auto>(value);
        const auto* known = std::get_if<double>(automatic ? &inForce : &value);
        const double current = known ? *known : option.field.range.min;
        SliderScale scale{option.field.range, option.field.kind == Kind::integer};
        if (inPercent()) scale.range.sliderMax = 100;
        const float autoWidth = option.field.allowsAuto ? px(42) : 0;
        auto given = slider(option.key, scale, current, known ? withUnit(current) : "–", width - autoWidth);
        if (!option.field.allowsAuto) return given;

        ImGui::SameLine(0, px(4));
        const UseFont small(Font::small);
        const Emphasis emphasis = automatic ? Emphasis::strong : Emphasis::plain;
        if (button(part("auto"), "auto", autoWidth - px(4), emphasis)) {
            const Range& range = option.field.range;
            return automatic ? Value(std::clamp(current, range.min, range.max)) : Value(Auto());
        }
        return given;
    }

    std::optional<Value> segments() const {
        std::optional<Value> given;
        const Rect place = nextPlace(width, controlHeight());
        fillRect(place, color::field);
        const float spare = (width - choicesWidth()) / static_cast<float>(option.field.choices.size());
        Rect rest = place;
        for (const std::string_view choice : option.field.choices) {
            const Rect segment = rest.cutLeft(textWidth(choice) + spare);
            const bool chosen = choice == text();
            if (hotspot(part(choice), segment, chosen ? "on" : "off")) given = std::string(choice);
            if (chosen || ImGui::IsItemHovered())
                fillRect(segment, chosen ? color::accentFill : color::hover);
            const ImU32 otherInk = choice == toText(inForce) ? color::accent : color::label;
            drawText(segment, choice, chosen ? color::text : otherInk, 0.5F);
        }
        return given;
    }

    float choicesWidth() const {
        float sum = 0;
        for (const std::string_view choice : option.field.choices) sum += textWidth(choice);
        return sum;
    }

    std::optional<Value> choice() const {
        const auto& choices = option.field.choices;
        if (const UseFont small(Font::small); choicesWidth() + px(10) * choices.size() <= width) {
            return segments();
        }
        const bool resolved = text() == "auto" && inForce != value;
        if (!beginDropdown(option.key, resolved ? "auto: " + toText(inForce) : text(), width)) return {};
        std::optional<Value> given;
        for (const std::string_view name : choices) {
            if (entry(part(name), name, name == text())) given = std::string(name);
        }
        ImGui::EndPopup();
        return given;
    }

    std::optional<Value> rgb() const {
        const unsigned long packed = std::stoul(text().substr(1), nullptr, 16);
        const ImU32 ink = IM_COL32(packed >> 16, packed >> 8 & 255, packed & 255, 255);
        const Rect swatch = nextPlace(px(44), controlHeight());
        const std::string popup = part("picker");
        if (hotspot(part("swatch"), swatch)) ImGui::OpenPopup(popup.c_str());
        fillRect(swatch, color::hover);
        fillRect(swatch.inset(px(1), px(1)), ink);
        ImGui::SameLine(0, px(4));
        std::optional<Value> given = textField(option.key, text(), width - px(48));
        if (!ImGui::BeginPopup(popup.c_str())) return given;
        const ImVec4 floats = ImGui::ColorConvertU32ToFloat4(ink);
        std::array channels{floats.x, floats.y, floats.z};
        ImGui::SetNextItemWidth(px(200));
        if (ImGui::ColorPicker3("##picker", channels.data(),
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoInputs)) {
            const auto byte = [&](int channel) { return std::lround(channels[channel] * 255); };
            given = fmt::format("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2));
        }
        ImGui::EndPopup();
        return given;
    }

    std::optional<Value> line() const {
        if (!option.namesFile) return textField(option.key, text(), width, option.unit);
        std::optional<Value> given = textField(option.key, text(), width - controlHeight(), option.unit);
        ImGui::SameLine(0, 0);
        if (iconButton(part("browse"), Icon::folder)) {
            const bool folder = option.key.ends_with("folder");
            work.chooser.ask({.goal = folder ? FileChooser::Goal::chooseFolder : FileChooser::Goal::openFile,
                              .title = std::string(option.label),
                              .start = text(),
                              .accept = [target = &work, row = &option](const std::string& path) {
                                  assign(target->settings(), *row, path);
                              }});
        }
        return given;
    }

    std::optional<Value> list() const {
        const auto& before = std::get<std::vector<std::string>>(value);
        std::vector<std::string> items = before;
        for (std::size_t i = 0; i < items.size(); ++i) {
            const std::string name = part(std::to_string(i));
            if (auto edited = textField(name, items[i], width - controlHeight())) items[i] = *edited;
            ImGui::SameLine(0, 0);
            if (iconButton(name + ".remove", Icon::close)) items[i].clear();
        }
        if (auto added = textField(part("add"), "", width, option.unit)) items.push_back(*added);
        std::erase(items, "");
        return items == before ? std::nullopt : std::optional<Value>(items);
    }

    std::optional<Value> draw() const {
        switch (option.field.kind) {
            case Kind::toggle: return flag();
            case Kind::integer:
            case Kind::number: return number();
            case Kind::choice: return choice();
            case Kind::color: return rgb();
            case Kind::text: return line();
            case Kind::list: return list();
        }
        return std::nullopt;
    }
};

bool hasEffect(const Workspace& work, const Option& option) {
    const bool findsBlobs = option.section == Section::detect || option.section == Section::track;
    return !(findsBlobs && work.status.replay) && (!option.applies || option.applies(work.inForce));
}

std::string usageOf(const Option& option) {
    const bool slides = option.field.kind == Kind::number || option.field.kind == Kind::integer;
    return fmt::format("{}--{}: {}", slides ? "Drag, or click to type.\n" : "", option.key,
                       describeValues(option));
}

}  // namespace

bool rememberedFold(Workspace& work, const std::string& name, std::string_view title, bool major) {
    std::set<std::string>& unfolded = work.state.layout.unfolded;
    if (fold("fold." + name, title, unfolded.contains(name), major) && !unfolded.erase(name)) {
        unfolded.insert(name);
        // What unfolds near the bottom would be out of sight.
        if (lastItemRect().max.y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight() * 0.6F)
            ImGui::SetScrollHereY(0.3F);
    }
    return unfolded.contains(name);
}

float beginRow(std::string_view text, std::string_view help, std::string_view aside) {
    drawText(reserve(px(labelColumn), controlHeight()).inset(px(2), 0), text, color::label);
    tooltip(text, help, aside);
    ImGui::SameLine(0, 0);
    return ImGui::GetContentRegionAvail().x - px(resetColumn);
}

bool resetButton(std::string_view name, bool offered, std::string_view resetsTo) {
    if (!offered) return false;
    ImGui::SameLine(0, 0);
    const float gap = ImGui::GetContentRegionAvail().x - px(resetColumn);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + gap);
    const bool clicked = iconButton(std::string(name) + ".reset", Icon::reset, false, px(resetColumn));
    tooltip(resetsTo.empty() ? "Clear" : "Reset to " + std::string(resetsTo));
    return clicked;
}

void drawOptionRow(Workspace& work, const Option& option) {
    const Disabled disabled(!hasEffect(work, option));
    const std::string usage = usageOf(option);
    const float width = beginRow(option.label, option.help, usage);
    const OptionControl control{work, option, option.field.get(work.settings()),
                                option.field.get(work.inForce), width};
    ImGui::BeginGroup();
    std::optional<Value> given = control.draw();
    ImGui::EndGroup();
    tooltip(option.label, option.help, usage);
    const Value baseline = option.field.get(work.tuning.baseline());
    if (resetButton(option.key, control.value != baseline, toText(baseline))) given = baseline;
    if (given) work.set(option, *given);
}

}  // namespace blobscope::ui
