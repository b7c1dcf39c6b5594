#include "network/target.hpp"

#include <spdlog/spdlog.h>

#include <thread>
#include <utility>

#include "core/error.hpp"

namespace blobscope {

Target::Target(std::string name, std::vector<std::string> greeting, NameLookup lookup)
    : name_(std::move(name)),
      place_(parseTarget(name_)),
      greeting_(std::move(greeting)),
      lookup_(std::move(lookup)),
      address_(numericAddress(place_)) {
    if (address_)
        sendNow({}, *address_);
    else
        startLookup();
}

void Target::awaitAddress(Clock::time_point deadline) {
    if (answer_.valid()) answer_.wait_until(deadline);
    send({});
}

bool Target::send(std::span<const std::string> packets) {
    followLookup();
    if (address_) return sendNow(packets, *address_);
    if (problem_.empty()) problem_ = "its name is being looked up";
    return false;
}

// The thread is left to itself, since a lookup cannot be cancelled and must not hold up the exit.
void Target::startLookup() {
    std::packaged_task<UdpAddress()> task([find = lookup_.find, place = place_] { return find(place); });
    answer_ = task.get_future();
    std::thread(std::move(task)).detach();
}

void Target::followLookup() {
    if (!answer_.valid()) {
        if (Clock::now() >= nextLookup_) startLookup();
        return;
    }
    if (answer_.wait_for(Time::zero()) != std::future_status::ready) return;
    try {
        const UdpAddress found = answer_.get();
        if (address_ != found) socket_.reset();
        address_ = found;
    } catch (const Error& error) {
        // An address that worked outlives its name server.
        if (!address_) report(error.what());
    }
    nextLookup_ = Clock::now() + (address_ ? lookup_.refreshAfter : lookup_.retryAfter);
}

bool Target::sendNow(std::span<const std::string> packets, const UdpAddress& address) {
    std::error_code error;
    try {
        if (!socket_) error = socket_.emplace(address).send(greeting_, address);
        if (!error) error = socket_->send(packets, address);
    } catch (const std::system_error& failure) {
        error = failure.code();
    }
    if (error)
        report(fmt::format("cannot send ({}); check the address and the network", error.message()));
    else
        problem_.clear();
    return !error;
}

// The pause between log lines doubles up to a day, however often a problem comes and goes.
void Target::report(std::string problem) {
    problem_ = std::move(problem);
    if (Clock::now() < nextLog_) return;
    spdlog::warn("{}: {}", name_, problem_);
    nextLog_ = Clock::now() + logPause_;
    logPause_ = std::min<Clock::duration>(2 * logPause_, std::chrono::days(1));
}

}  // namespace blobscope
