#pragma once

#include <stop_token>

#include "core/units.hpp"

namespace blobscope {

// An open file descriptor, or a negative one after a failure.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    int number() const { return number_; }

    // Waits until a read would give data, the end or an error. False after the deadline or a stop request.
    bool awaitInput(const std::stop_token& stop, Clock::time_point deadline = Clock::time_point::max()) const;

private:
    int number_;
};

}  // namespace blobscope
