#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ui/icons.hpp"
#include "ui/imgui_support.hpp"
#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace blobscope::ui {

// One row of the table that feeds the menus, the shortcuts, the buttons and the help.
struct Action {
    std::string_view id;
    std::string_view menu;
    std::string_view label;
    Shortcut shortcut;
    void (*run)(Workspace&) = nullptr;
    bool (*enabled)(const Workspace&) = nullptr;
    bool (*checked)(const Workspace&) = nullptr;
    std::string_view help;
    bool startsGroup = false;  // a line above it in its menu
    bool repeats = false;      // while its key is held

    bool isEnabled(const Workspace& work) const { return !enabled || enabled(work); }
    bool isChecked(const Workspace& work) const { return checked && checked(work); }
};

// In the order of the menus.
std::span<const Action> actions();
const Action& findAction(std::string_view id);

std::string shortcutText(Shortcut shortcut);
void runShortcuts(Workspace& work);

// Buttons that run an action, with its state and its tooltip.
void actionIcon(Workspace& work, std::string_view id, Icon icon, float side = controlHeight());
void actionButton(Workspace& work, std::string_view id, std::string_view text, float width = 0,
                  Emphasis emphasis = Emphasis::plain);
// For a control drawn by hand: call it right after the item.
void finishActionControl(Workspace& work, const Action& action, bool clicked);

}  // namespace blobscope::ui
