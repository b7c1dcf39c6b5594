#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "core/units.hpp"
#include "pipeline/session_status.hpp"

namespace blobscope {

// Messages for the window, which also go to the log. There, one that recurs stands once a minute.
// Any thread may call anything.
class Notices {
public:
    void post(Notice::Level level, const std::string& text);
    std::vector<Notice> take();

private:
    struct Logged {
        std::string text;
        Clock::time_point at;
    };

    std::mutex mutex_;
    std::vector<Notice> waiting_;
    std::deque<Logged> logged_;
};

}  // namespace blobscope
