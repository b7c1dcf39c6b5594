#include "ui/messages.hpp"

#include <algorithm>

#include "ui/widgets.hpp"

namespace blobscope::ui {
namespace {

constexpr std::size_t maxShownMessages = 3;

ImU32 inkOf(Notice::Level level) {
    if (level == Notice::Level::info) return color::accent;
    return level == Notice::Level::warning ? color::warning : color::danger;
}

Clock::time_point expiryOf(Notice::Level level) {
    if (level == Notice::Level::error) return Clock::time_point::max();
    return Clock::now() + std::chrono::seconds(level == Notice::Level::info ? 6 : 12);
}

}  // namespace

void Messages::add(Notice notice) {
    std::erase_if(shown_, [&](const Shown& old) { return old.notice.text == notice.text; });
    if (shown_.size() == maxShownMessages) shown_.erase(std::ranges::min_element(shown_, {}, &Shown::until));
    const Clock::time_point until = expiryOf(notice.level);
    shown_.push_back({std::move(notice), until});
}

bool Messages::willChange() const {
    return std::ranges::any_of(shown_,
                               [](const Shown& one) { return one.until != Clock::time_point::max(); });
}

void Messages::draw(Rect area) {
    std::erase_if(shown_, [](const Shown& one) { return one.until < Clock::now(); });
    if (shown_.empty()) return;
    const Card card("messages", area.max - ImVec2(px(14), px(14)), {1, 1}, {px(10), px(8)});
    const float width = std::min(px(400), area.width() - px(110));
    for (Shown& one : shown_) {
        ImGui::PushID(one.notice.text.c_str());
        const ImVec2 dot = reserve(px(10), controlHeight()).center();
        ImGui::GetWindowDrawList()->AddCircleFilled(dot, px(4), inkOf(one.notice.level));
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        paragraph(one.notice.text, color::text, width);
        landmark("message", one.notice.text);
        ImGui::SameLine();
        if (iconButton("message.dismiss", Icon::close)) one.until = {};
        ImGui::PopID();
    }
}

}  // namespace blobscope::ui
