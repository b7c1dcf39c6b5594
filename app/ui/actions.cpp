#include "ui/actions.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace blobscope::ui {
namespace {

std::string keyText(int key) {
    static const std::map<int, std::string> names{
        {GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_TAB, "Tab"},     {GLFW_KEY_ESCAPE, "Esc"},
        {GLFW_KEY_LEFT, "Left"},   {GLFW_KEY_RIGHT, "Right"}, {GLFW_KEY_UP, "Up"},
        {GLFW_KEY_DOWN, "Down"},   {GLFW_KEY_HOME, "Home"},   {GLFW_KEY_END, "End"}};
    if (const auto named = names.find(key); named != names.end()) return named->second;
    if (key >= GLFW_KEY_F1) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
    return {static_cast<char>(key)};  // GLFW numbers the other keys as ASCII does
}

}  // namespace

const Action& findAction(std::string_view id) {
    const auto found = std::ranges::find(actions(), id, &Action::id);
    if (found == actions().end()) throw std::logic_error("no action " + std::string(id));
    return *found;
}

std::string shortcutText(Shortcut shortcut) {
    if (shortcut.key == 0) return {};
    return fmt::format("{}{}{}", shortcut.control ? "Ctrl+" : "", shortcut.shift ? "Shift+" : "",
                       keyText(shortcut.key));
}

void runShortcuts(Workspace& work) {
    if (!keysAreFree()) return;
    for (const Action& action : actions()) {
        if (pressed(action.shortcut, action.repeats)) {
            if (action.isEnabled(work)) work.messages.attempt([&] { action.run(work); });
        }
    }
}

void finishActionControl(Workspace& work, const Action& action, bool clicked) {
    tooltip(action.label, action.help, shortcutText(action.shortcut));
    if (clicked) work.messages.attempt([&] { action.run(work); });
}

void actionIcon(Workspace& work, std::string_view id, Icon icon, float side) {
    const Action& action = findAction(id);
    const Disabled disabled(!action.isEnabled(work));
    finishActionControl(work, action, iconButton(id, icon, action.isChecked(work), side));
}

void actionButton(Workspace& work, std::string_view id, std::string_view text, float width,
                  Emphasis emphasis) {
    const Action& action = findAction(id);
    const Disabled disabled(!action.isEnabled(work));
    const std::string name = fmt::format("{}{}", id, emphasis == Emphasis::strong ? ".main" : ".button");
    finishActionControl(work, action,
                        button(name, text, width, action.isChecked(work) ? Emphasis::strong : emphasis));
}

}  // namespace blobscope::ui
