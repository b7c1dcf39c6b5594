#pragma once

#include <atomic>

#include "core/units.hpp"

namespace blobscope {

// Tells systemd how the program is doing. Outside systemd it does nothing. Any thread may call anything.
class ServiceNotifier {
public:
    ServiceNotifier();

    void ready();
    // Shows that the work goes on. Cheap enough for every frame: few calls send anything.
    void feed();
    void stopping();

private:
    Clock::duration feedInterval_{};  // 0 without a watchdog
    std::atomic<Clock::time_point> nextFeed_;
};

}  // namespace blobscope
