#include "ui/imgui_support.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>
#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#endif

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <deque>
#include <functional>

#include "core/embedded.hpp"
#include "ui/theme.hpp"

namespace blobscope::ui {
namespace {

#if IMGUI_VERSION_NUM < 18700

// Before 1.87 Dear ImGui samples input once a frame, and so loses quick clicks and keys whenever frames are
// slow. This queue hands it one press or release a frame.
struct InputQueue {
    // Each applies an event, and says whether the frame has room for more.
    std::deque<std::function<bool(ImGuiIO&)>> events;
    ImVec2 mouse{-FLT_MAX, -FLT_MAX};
    std::array<bool, ImGuiMouseButton_COUNT> buttons{};
} inputQueue;

void queueMove(GLFWwindow* /*window*/, double x, double y) {
    inputQueue.events.emplace_back([to = ImVec2(x, y)](ImGuiIO&) {
        inputQueue.mouse = to;
        return true;
    });
}

void queueCrossing(GLFWwindow* window, int entered) {
    double x = -FLT_MAX;
    double y = -FLT_MAX;
    if (entered || glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT)) glfwGetCursorPos(window, &x, &y);
    queueMove(window, x, y);
}

void queueButton(GLFWwindow* /*window*/, int button, int action, int /*modifiers*/) {
    if (button >= ImGuiMouseButton_COUNT) return;
    inputQueue.events.emplace_back([=](ImGuiIO&) {
        inputQueue.buttons[button] = action == GLFW_PRESS;
        return false;
    });
}

void queueScroll(GLFWwindow* window, double x, double y) {
    inputQueue.events.emplace_back([=](ImGuiIO&) {
        ImGui_ImplGlfw_ScrollCallback(window, x, y);
        return true;
    });
}

void queueKey(GLFWwindow* window, int place, int scancode, int action, int modifiers) {
    const char* name = glfwGetKeyName(place, scancode);
    const int key = name && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + GLFW_KEY_A : place;
    const bool types =
        (name || key == GLFW_KEY_SPACE || key == GLFW_KEY_LEFT_SHIFT) && !(modifiers & GLFW_MOD_CONTROL);
    inputQueue.events.emplace_back([=](ImGuiIO& io) {
        ImGui_ImplGlfw_KeyCallback(window, key, scancode, action, modifiers);
        return action == GLFW_REPEAT || (types && io.WantTextInput);
    });
}

void queueCharacter(GLFWwindow* /*window*/, unsigned character) {
    inputQueue.events.emplace_back([=](ImGuiIO& io) {
        io.AddInputCharacter(character);
        return true;
    });
}

void connectInput(GLFWwindow* window) {
    ImGui_ImplGlfw_InitForOpenGL(window, false);
    glfwSetCursorPosCallback(window, queueMove);
    glfwSetCursorEnterCallback(window, queueCrossing);
    glfwSetMouseButtonCallback(window, queueButton);
    glfwSetScrollCallback(window, queueScroll);
    glfwSetKeyCallback(window, queueKey);
    glfwSetCharCallback(window, queueCharacter);
}

void deliverInput() {
    ImGuiIO& io = ImGui::GetIO();
    for (bool room = true; room && !inputQueue.events.empty(); inputQueue.events.pop_front()) {
        room = inputQueue.events.front()(io);
    }
    io.MousePos = inputQueue.mouse;
    std::ranges::copy(inputQueue.buttons, io.MouseDown);
}

bool inputWaits() {
    return !inputQueue.events.empty();
}

int toGuiKey(int key) {
    return key;
}

#else

void connectInput(GLFWwindow* window) {
    ImGui_ImplGlfw_InitForOpenGL(window, true);
}

void deliverInput() {}

bool inputWaits() {
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

ImGuiKey toGuiKey(int key) {
    const auto within = [key](int first, ImGuiKey guiFirst) { return ImGuiKey(guiFirst + key - first); };
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return within(GLFW_KEY_A, ImGuiKey_A);
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return within(GLFW_KEY_0, ImGuiKey_0);
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return within(GLFW_KEY_F1, ImGuiKey_F1);
    switch (key) {
        case GLFW_KEY_SPACE: return ImGuiKey_Space;
        case GLFW_KEY_TAB: return ImGuiKey_Tab;
        case GLFW_KEY_ENTER: return ImGuiKey_Enter;
        case GLFW_KEY_KP_ENTER: return ImGuiKey_KeypadEnter;
        case GLFW_KEY_ESCAPE: return ImGuiKey_Escape;
        case GLFW_KEY_DELETE: return ImGuiKey_Delete;
        case GLFW_KEY_HOME: return ImGuiKey_Home;
        case GLFW_KEY_END: return ImGuiKey_End;
        case GLFW_KEY_LEFT: return ImGuiKey_LeftArrow;
        case GLFW_KEY_RIGHT: return ImGuiKey_RightArrow;
        case GLFW_KEY_UP: return ImGuiKey_UpArrow;
        case GLFW_KEY_DOWN: return ImGuiKey_DownArrow;
        case GLFW_KEY_MINUS: return ImGuiKey_Minus;
        case GLFW_KEY_EQUAL: return ImGuiKey_Equal;
        default: return ImGuiKey_None;
    }
}

#endif

struct FontFace {
    std::string_view file;
    float size;
    bool everyScript;  // for users' text
};

// In the order of Font.
constexpr std::array<FontFace, 3> fontFaces{
    {{"fonts/regular", 15, true}, {"fonts/bold", 15, false}, {"fonts/regular", 13, true}}};

void addFont(const FontFace& face, float scale) {
    static constexpr std::array<ImWchar, 3> latin{0x20, 0xFF, 0};
    static constexpr std::array<ImWchar, 7> scripts{0x20, 0x52F, 0x1E00, 0x2265, 0xFFFD, 0xFFFD, 0};
    const std::string_view bytes = embeddedFile(face.file);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                               static_cast<int>(bytes.size()), std::round(face.size * scale),
                                               &config, face.everyScript ? scripts.data() : latin.data());
}

void loadFonts(float scale, [[maybe_unused]] float density) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 19200
    io.Fonts->Clear();
    for (const FontFace& face : fontFaces) addFont(face, scale * density);
    io.FontGlobalScale = 1 / density;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    ImGui_ImplOpenGL3_CreateDeviceObjects();
#else
    if (io.Fonts->Fonts.empty()) {
        for (const FontFace& face : fontFaces) addFont(face, 1);
    }
    ImGui::GetStyle().FontScaleMain = scale;
#endif
}

}  // namespace

Gui::Gui(GLFWwindow* window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;
    connectInput(window);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::beginFrame(float scale, float density) {
    if (scale != scale_ || density != density_) {
        scale_ = scale;
        density_ = density;
        applyTheme(scale);
        loadFonts(scale, density);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    deliverInput();
    ImGui::NewFrame();
    // An idle window draws no frames, so a fade behind a dialog would stop halfway.
    ImGui::GetCurrentContext()->DimBgRatio = 1;
}

void Gui::endFrame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Gui::hasWaitingInput() const {
    return inputWaits();
}

UseFont::UseFont(Font font) {
    const auto index = static_cast<int>(font);
#if IMGUI_VERSION_NUM < 19200
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[index]);
#else
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[index], fontFaces[index].size);
#endif
}

bool layoutIsSettling() {
    return std::ranges::any_of(ImGui::GetCurrentContext()->Windows,
                               [](const ImGuiWindow* window) { return window->Active && window->Appearing; });
}

bool pressed(Shortcut shortcut, bool repeats) {
    const ImGuiIO& io = ImGui::GetIO();
    return shortcut.key != 0 && io.KeyCtrl == shortcut.control && io.KeyShift == shortcut.shift &&
           !io.KeyAlt && ImGui::IsKeyPressed(toGuiKey(shortcut.key), repeats);
}

ImTextureID toTextureId(unsigned glTexture) {
    // A pointer before 1.91.4, an integer since.
    return (ImTextureID) static_cast<std::uintptr_t>(glTexture);  // NOLINT(performance-no-int-to-ptr)
}

void beginPaddedChild(const char* id, ImVec2 size) {
#if IMGUI_VERSION_NUM < 19000
    ImGui::BeginChild(id, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding);
#endif
}

}  // namespace blobscope::ui
