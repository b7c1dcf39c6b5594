#include <poll.h>
#include <unistd.h>

#include "media/descriptor.hpp"

namespace blobscope {

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

bool Descriptor::awaitInput(const std::stop_token& stop, Clock::time_point deadline) const {
    constexpr int stopCheckMilliseconds = 50;
    pollfd request{.fd = number_, .events = POLLIN};
    while (!stop.stop_requested() && Clock::now() < deadline) {
        if (poll(&request, 1, stopCheckMilliseconds) > 0) return true;
    }
    return false;
}

}  // namespace blobscope
