#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ui/icons.hpp"
#include "ui/imgui_support.hpp"
#include "ui/landmarks.hpp"
#include "ui/rect.hpp"
#include "ui/theme.hpp"

// The window's own small controls. A `name` is both the control's id and its landmark. Text is always
// drawn as it is, so a file name may hold % or ##.
namespace blobscope::ui {

class Disabled {
public:
    explicit Disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
    ~Disabled() { ImGui::EndDisabled(); }
    Disabled(const Disabled&) = delete;
    Disabled& operator=(const Disabled&) = delete;
};

// A fixed part of the layout. It has no background, since the window is cleared to the panels' colour.
class Panel {
public:
    Panel(const char* id, Rect place, ImVec2 padding, ImGuiWindowFlags flags = 0);
    ~Panel() { ImGui::End(); }
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
};

// A box that fits its content and floats over the picture, with `pivot` (0 to 1) at `place`.
class Card {
public:
    Card(const char* id, ImVec2 place, ImVec2 pivot, ImVec2 padding, ImGuiWindowFlags flags = 0);
    ~Card() { ImGui::End(); }
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;
};

// Shows a modal dialog while `open`, which Escape and the close button clear. If it returns true, draw the
// content and call ImGui::EndPopup().
bool beginDialog(const char* id, std::string_view title, float width, bool& open);

// No text field, menu or dialog has the keyboard.
bool keysAreFree();

// The same in every font.
float controlHeight();
float textWidth(std::string_view text);
// With its middle left out where it is too wide.
std::string elided(std::string_view text, float width);
// Elided to fit, and centred in height; `align` is 0 for left and 1 for right.
void drawText(Rect place, std::string_view text, ImU32 ink = color::text, float align = 0);
void fillRect(Rect place, ImU32 ink, float rounding = px(4));

void label(std::string_view text, ImU32 ink = color::text);
// Wrapped at `width`, or else at the window's edge.
void paragraph(std::string_view text, ImU32 ink = color::text, float width = 0);

// Takes the next place in the layout; a width of 0 takes the rest of the line.
Rect reserve(float width, float height);
// Where the next item would lie.
Rect nextPlace(float width, float height);
// An unseen button, to draw over.
bool hotspot(std::string_view name, Rect place, std::string_view text = {});

// The mouse has moved since its left button went down.
bool wasDragged();
// Also in the frame of the release, which may bring the end of a drag with it.
bool lastItemHeld();
// The last item was pressed and let go without a drag.
bool lastItemTapped();

// For the last item, once the pointer has rested on it.
void tooltip(std::string_view title, std::string_view body = {}, std::string_view aside = {});
// Seconds until a tooltip that the last frame held back is due.
std::optional<double> tooltipDueIn();

enum class Emphasis { plain, quiet, strong };

// A width of 0 fits the text.
bool button(std::string_view name, std::string_view text, float width = 0,
            Emphasis emphasis = Emphasis::plain);
bool iconButton(std::string_view name, Icon icon, bool on = false, float side = controlHeight());
bool toggle(std::string_view name, bool& value);
// A line that folds what follows it. Returns whether it was clicked.
bool fold(std::string_view name, std::string_view title, bool open, bool major);

// If it returns true, add entries and call ImGui::EndPopup().
bool beginDropdown(std::string_view name, std::string_view shown, float width);
bool entry(std::string_view name, std::string_view text, bool selected = false, std::string_view aside = {});

// Returns the text once the user has changed it and pressed Enter or left the field.
std::optional<std::string> textField(std::string_view name, const std::string& text, float width,
                                     std::string_view hint = {});
// Edits `text` as it is typed, and returns whether Enter was pressed.
bool liveTextField(std::string_view name, std::string& text, float width, std::string_view hint = {},
                   bool secret = false);

// The width of each of `count` controls that share the rest of the line.
float shareOfLine(int count);

}  // namespace blobscope::ui
