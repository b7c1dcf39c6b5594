#include "ui/widgets.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "ui/desktop.hpp"

namespace blobscope::ui {
namespace {

constexpr ImGuiWindowFlags bareWindow = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                        ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav |
                                        ImGuiWindowFlags_NoScrollWithMouse;
constexpr double tooltipDelay = 0.45;

// The item that the pointer rests on.
struct {
    ImVec2 corner;
    double since = 0;
    int frame = -1;
} resting;

std::string hiddenId(std::string_view name) {
    return "##" + std::string(name);
}

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

int resizeText(ImGuiInputTextCallbackData* data) {
    auto& text = *static_cast<std::string*>(data->UserData);
    text.resize(data->BufTextLen);
    data->Buf = text.data();
    return 0;
}

bool editText(std::string_view name, std::string& text, float width, std::string_view hint, bool secret) {
    ImGui::SetNextItemWidth(width);
    const bool result = ImGui::InputTextWithHint(
        hiddenId(name).c_str(), std::string(hint).c_str(), text.data(), text.capacity() + 1,
        ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll |
            (secret ? ImGuiInputTextFlags_Password : 0),
        resizeText, &text);
    landmark(name, secret ? "" : text);
    return result;
}

void fillControl(Rect place, Emphasis emphasis) {
    const bool hovered = ImGui::IsItemHovered();
    if (emphasis == Emphasis::strong) {
        fillRect(place, color::accentFill);
        if (hovered) fillRect(place, withAlpha(color::accent, 60));
    } else if (hovered || emphasis == Emphasis::plain) {
        fillRect(place, hovered ? color::hover : color::field);
    }
}

}  // namespace

Panel::Panel(const char* id, Rect place, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place.min);
    ImGui::SetNextWindowSize(place.size());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(id, nullptr,
                 flags | bareWindow | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
}

Card::Card(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(
        id, nullptr,
        flags | bareWindow | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
}

bool beginDialog(const char* id, std::string_view title, float width, bool& open) {
    if (open && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    const ImVec2 room = ImGui::GetIO().DisplaySize - ImVec2(px(24), px(24));
    width = std::min(width, room.x);
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(14)});
    const bool shown = ImGui::BeginPopupModal(
        id, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!shown) return false;
    if (!open) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        requestRedraw();  // its empty panel is drawn once more
        return false;
    }

    const UseFont bold(Font::bold);
    const Rect heading = reserve(ImGui::GetContentRegionAvail().x - px(30), px(28));
    drawText(heading, title);
    landmark(id, heading, title);
    ImGui::SameLine();
    const bool inFront = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) &&
                         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    if (iconButton("dialog.close", Icon::close) || (inFront && pressed({GLFW_KEY_ESCAPE}))) open = false;
    return true;
}

bool keysAreFree() {
    return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

float controlHeight() {
    return px(15) + 2 * ImGui::GetStyle().FramePadding.y;
}

float textWidth(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

std::string elided(std::string_view text, float width) {
    const auto shortened = [text](std::size_t kept) {
        std::size_t head = (kept + 1) / 2;
        std::size_t tail = text.size() - kept / 2;
        while (head > 0 && continuesCharacter(text[head])) --head;
        while (tail < text.size() && continuesCharacter(text[tail])) ++tail;
        return std::string(text.substr(0, head)) + "…" + std::string(text.substr(tail));
    };
    if (textWidth(text) <= width + 1) return std::string(text);
    std::size_t fits = 0;
    for (std::size_t tooMany = text.size(); tooMany - fits > 1;) {
        const std::size_t middle = (fits + tooMany) / 2;
        (textWidth(shortened(middle)) <= width ? fits : tooMany) = middle;
    }
    return shortened(fits);
}

void drawText(Rect place, std::string_view text, ImU32 ink, float align) {
    if (text.empty()) return;
    std::string shown = elided(text, place.width());
    std::ranges::replace(shown, '\n', ' ');
    const ImVec2 at{std::round(place.min.x + (place.width() - textWidth(shown)) * align),
                    std::round(place.center().y - ImGui::GetFontSize() / 2)};
    ImGui::GetWindowDrawList()->AddText(at, ImGui::GetColorU32(ink), shown.c_str());
}

void fillRect(Rect place, ImU32 ink, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(place.min, place.max, ImGui::GetColorU32(ink), rounding);
}

void label(std::string_view text, ImU32 ink) {
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 ink, float width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    label(text, ink);
    ImGui::PopTextWrapPos();
}

Rect reserve(float width, float height) {
    ImGui::Dummy({width > 0 ? width : ImGui::GetContentRegionAvail().x, height});
    return lastItemRect();
}

bool hotspot(std::string_view name, Rect place, std::string_view text) {
    ImGui::SetCursorScreenPos(place.min);
    const bool clicked = ImGui::InvisibleButton(
        hiddenId(name).c_str(), {std::max(place.width(), 1.0F), std::max(place.height(), 1.0F)});
    landmark(name, text);
    return clicked;
}

bool wasDragged() {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 moved = io.MousePos - io.MouseClickedPos[ImGuiMouseButton_Left];
    return std::max(std::sqrt(io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left]),
                    std::hypot(moved.x, moved.y)) > px(3);
}

bool lastItemHeld() {
    return ImGui::IsMousePosValid() && (ImGui::IsItemActive() || ImGui::IsItemDeactivated());
}

bool lastItemTapped() {
    return ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !wasDragged();
}

void tooltip(std::string_view title, std::string_view body, std::string_view aside) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
    const ImVec2 corner = ImGui::GetItemRectMin();
    if (resting.frame < ImGui::GetFrameCount() - 1 || corner.x != resting.corner.x ||
        corner.y != resting.corner.y) {
        resting.since = ImGui::GetTime();
    }
    resting.corner = corner;
    resting.frame = ImGui::GetFrameCount();
    if (tooltipDueIn()) return;

    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    {
        const UseFont regular(Font::regular);
        paragraph(title, color::text, px(330));
        if (!body.empty()) paragraph(body, color::label, px(330));
        const UseFont small(Font::small);
        if (!aside.empty()) paragraph(aside, color::dim, px(330));
    }
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

std::optional<double> tooltipDueIn() {
    const double left = resting.since + tooltipDelay - ImGui::GetTime();
    return resting.frame == ImGui::GetFrameCount() && left > 0 ? std::optional(left) : std::nullopt;
}

Rect nextPlace(float width, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    return {corner, corner + ImVec2(width, height)};
}

bool button(std::string_view name, std::string_view text, float width, Emphasis emphasis) {
    const Rect place = nextPlace(width > 0 ? width : textWidth(text) + px(24), controlHeight());
    const bool clicked = hotspot(name, place, text);
    fillControl(place, emphasis);
    drawText(place.inset(px(3), 0), text, emphasis == Emphasis::quiet ? color::dim : color::text, 0.5F);
    return clicked;
}

bool iconButton(std::string_view name, Icon icon, bool on, float side) {
    const Rect place = nextPlace(side, side);
    const bool clicked = hotspot(name, place, on ? "on" : "off");
    fillControl(place, on ? Emphasis::strong : Emphasis::quiet);
    drawIcon(icon, place.center(), on || ImGui::IsItemHovered() ? color::text : color::label);
    return clicked;
}

bool toggle(std::string_view name, bool& value) {
    const Rect place = nextPlace(px(32), controlHeight());
    const bool clicked = hotspot(name, place, value ? "on" : "off");
    value = value != clicked;
    const Rect track = place.inset(0, px(3));
    const float radius = track.height() / 2;
    fillRect(track, value ? color::accentFill : ImGui::IsItemHovered() ? color::hover : color::field, radius);
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {value ? track.max.x - radius : track.min.x + radius, track.center().y}, radius - px(2),
        ImGui::GetColorU32(value ? color::text : color::dim));
    return clicked;
}

bool fold(std::string_view name, std::string_view title, bool open, bool major) {
    const UseFont font(major ? Font::bold : Font::small);
    Rect place = nextPlace(ImGui::GetContentRegionAvail().x, px(major ? 28 : 20));
    const bool clicked = hotspot(name, place, open ? "open" : "closed");
    const bool hovered = ImGui::IsItemHovered();
    if (major) fillRect(place, hovered ? color::field : color::card);
    drawIcon(open ? Icon::unfolded : Icon::folded, place.cutLeft(px(major ? 26 : 16)).center(), color::dim);
    drawText(place, title, major || hovered ? color::text : color::dim);
    return clicked;
}

bool beginDropdown(std::string_view name, std::string_view shown, float width) {
    const std::string id = hiddenId(name) + ".list";
    const Rect place = nextPlace(width, controlHeight());
    if (hotspot(name, place, shown)) ImGui::OpenPopup(id.c_str());
    fillControl(place, Emphasis::plain);
    Rect inside = place.inset(px(8), 0);
    drawIcon(Icon::unfolded, inside.cutRight(px(12)).center(), color::dim);
    drawText(inside, shown);
    if (!ImGui::IsPopupOpen(id.c_str())) return false;

    const float below = ImGui::GetIO().DisplaySize.y - place.max.y;
    const bool upwards = below < px(200);
    ImGui::SetNextWindowPos(place.at(0, upwards ? 0 : 1), ImGuiCond_Always, ImVec2(0, upwards ? 1 : 0));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {FLT_MAX, (upwards ? place.min.y : below) - px(8)});
    if (!ImGui::BeginPopup(id.c_str(), ImGuiWindowFlags_NoMove)) return false;
    if (pressed({GLFW_KEY_ESCAPE})) ImGui::CloseCurrentPopup();
    return true;
}

bool entry(std::string_view name, std::string_view text, bool selected, std::string_view aside) {
    const float column = std::max(std::min(textWidth(text), px(380)), aside.empty() ? 0 : px(70));
    const float wanted = column + (aside.empty() ? 0 : px(16) + textWidth(aside));
    ImGui::PushID(hiddenId(name).c_str());
    Rect place = nextPlace(wanted, px(20));
    const bool clicked = ImGui::Selectable("##entry", selected, ImGuiSelectableFlags_SpanAllColumns,
                                           {std::max(wanted, ImGui::GetContentRegionAvail().x), px(20)});
    ImGui::PopID();
    landmark(name, text);
    drawText(place.cutLeft(column), text);
    drawText(place, aside, selected ? color::text : color::dim, 1);
    return clicked;
}

std::optional<std::string> textField(std::string_view name, const std::string& text, float width,
                                     std::string_view hint) {
    // Only the field with the keyboard has a draft, and it must outlive the frame in which it is left.
    static std::string draft;
    static ImGuiID owner = 0;
    const ImGuiID id = ImGui::GetID(hiddenId(name).c_str());
    std::string shown = owner == id ? draft : text;
    if (editText(name, shown, width, hint, false)) {
        draft = shown;
        owner = id;
    }
    if (owner != id || ImGui::IsItemActive()) return std::nullopt;
    owner = 0;
    return draft == text ? std::nullopt : std::optional(draft);
}

bool liveTextField(std::string_view name, std::string& text, float width, std::string_view hint,
                   bool secret) {
    editText(name, text, width, hint, secret);
    return ImGui::IsItemDeactivated() && (pressed({GLFW_KEY_ENTER}) || pressed({GLFW_KEY_KP_ENTER}));
}

float shareOfLine(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    return std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

}  // namespace blobscope::ui
