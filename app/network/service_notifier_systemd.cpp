#include <systemd/sd-daemon.h>

#include "network/service_notifier.hpp"

namespace blobscope {

ServiceNotifier::ServiceNotifier() {
    std::uint64_t timeout = 0;
    if (sd_watchdog_enabled(0, &timeout) > 0) feedInterval_ = std::chrono::microseconds(timeout) / 4;
}

void ServiceNotifier::ready() {
    sd_notify(0, "READY=1");
}

void ServiceNotifier::feed() {
    if (feedInterval_ == Clock::duration::zero()) return;
    const Clock::time_point now = Clock::now();
    if (now < nextFeed_.load()) return;
    nextFeed_ = now + feedInterval_;
    sd_notify(0, "WATCHDOG=1");
}

void ServiceNotifier::stopping() {
    sd_notify(0, "STOPPING=1");
}

}  // namespace blobscope
