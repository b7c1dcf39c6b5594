#pragma once

#include <exception>
#include <string>
#include <vector>

#include "pipeline/session_status.hpp"
#include "ui/rect.hpp"

namespace blobscope::ui {

// What the window has to tell the user, shown over the picture. Errors stay until they are dismissed.
class Messages {
public:
    void add(Notice notice);
    void inform(std::string text) { add({Notice::Level::info, std::move(text)}); }
    void clear() { shown_.clear(); }
    bool willChange() const;

    // Runs something that the user asked for. If it throws, they read why, and the result is false.
    template <typename Work>
    bool attempt(Work&& work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            add({Notice::Level::error, error.what()});
            return false;
        }
    }

    void draw(Rect area);

private:
    struct Shown {
        Notice notice;
        Clock::time_point until;
    };

    std::vector<Shown> shown_;
};

}  // namespace blobscope::ui
