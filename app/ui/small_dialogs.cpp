#include "ui/small_dialogs.hpp"

#include "core/text.hpp"
#include "core/version.hpp"
#include "ui/actions.hpp"

namespace blobscope::ui {
namespace {

void drawHelpHeading(std::string_view title, float width) {
    const UseFont bold(Font::bold);
    drawText(reserve(width, px(24)), title, color::accent);
}

void drawHelpLine(std::string_view effect, std::string_view keys, float width) {
    Rect line = reserve(width, px(15));
    drawText(line.cutRight(textWidth(keys)), keys, color::dim);
    drawText(line, effect);
}

void drawShortcutsOf(std::string_view menu, float width) {
    drawHelpHeading(menu, width);
    for (const Action& action : actions()) {
        if (action.menu == menu && action.shortcut.key != 0) {
            drawHelpLine(action.label, shortcutText(action.shortcut), width);
        }
    }
}

void drawMouseHelp(float width) {
    drawHelpHeading("Mouse", width);
    drawHelpLine("Zoom", "Wheel", width);
    drawHelpLine("Pan", "Drag", width);
    drawHelpLine("A blob's numbers and path", "Click", width);
    drawHelpLine("Remove a corner or shape", "Right-click", width);
    drawHelpLine("Leave a tool", "Esc", width);
    drawHelpLine("Type a slider's value", "Click", width);
}

}  // namespace

void drawHelp(Workspace& work) {
    bool open = work.dialog == Dialog::help;
    if (!beginDialog("help", "blobscope " + std::string(programVersion()), px(860), open)) return;
    const float gap = px(28);
    const float width = (ImGui::GetContentRegionAvail().x - 2 * gap) / 3;
    for (const auto& [upper, lower] : {std::pair("File", "Play"), {"View", "Edit"}, {"Tools", ""}}) {
        ImGui::BeginGroup();
        drawShortcutsOf(upper, width);
        *lower ? drawShortcutsOf(lower, width) : drawMouseHelp(width);
        ImGui::EndGroup();
        ImGui::SameLine(0, gap);
    }
    if (!open || (!ImGui::IsWindowAppearing() && pressed(findAction("help").shortcut)))
        work.dialog = Dialog::none;
    ImGui::EndPopup();
}

void drawAddressDialog(Workspace& work, std::string& typed) {
    bool open = work.dialog == Dialog::address;
    if (!beginDialog("address", "Open a stream", px(520), open)) return;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() &&
        !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool hidden = withoutPassword(typed) != typed;
    bool accepted = liveTextField("address.text", typed, ImGui::GetContentRegionAvail().x - px(88),
                                  "rtsp://camera.local/stream", hidden);
    ImGui::SameLine();
    accepted |= button("address.open", "Open", px(82), Emphasis::strong);
    paragraph("An address with a password is hidden here, and is not kept among the recent sources.",
              color::dim);
    if (accepted && !trim(typed).empty()) {
        work.open(std::string(trim(typed)));
        open = false;
    }
    if (!open) {
        work.dialog = Dialog::none;
        typed.clear();
    }
    ImGui::EndPopup();
}

}  // namespace blobscope::ui
