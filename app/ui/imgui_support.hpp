#pragma once

#include <imgui.h>

struct GLFWwindow;

// All that differs between Dear ImGui 1.86 and 1.92.
namespace blobscope::ui {

// A GLFW key, named by the letter that it types, with its modifiers.
struct Shortcut {
    int key = 0;
    bool control = false;
    bool shift = false;
};

// Dear ImGui on one window, whose GL context is current.
class Gui {
public:
    explicit Gui(GLFWwindow* window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    // `scale` multiplies every size; `density` is framebuffer pixels to a window unit.
    void beginFrame(float scale, float density);
    void endFrame();
    bool hasWaitingInput() const;

private:
    float scale_ = 0;
    float density_ = 0;
};

enum class Font { regular, bold, small };

class UseFont {
public:
    explicit UseFont(Font font);
    ~UseFont() { ImGui::PopFont(); }
    UseFont(const UseFont&) = delete;
    UseFont& operator=(const UseFont&) = delete;
};

// A window that has just appeared is hidden until it has been measured.
bool layoutIsSettling();

bool pressed(Shortcut shortcut, bool repeats = false);

ImTextureID toTextureId(unsigned glTexture);

// A scrolling region with the window's padding. End it with ImGui::EndChild().
void beginPaddedChild(const char* id, ImVec2 size);

}  // namespace blobscope::ui
