#pragma once

#include <functional>
#include <future>
#include <optional>
#include <span>
#include <string>

#include "core/units.hpp"
#include "network/udp.hpp"

namespace blobscope {

struct NameLookup {
    std::function<UdpAddress(const HostAndPort&)> find = lookUpAddress;
    Clock::duration retryAfter = std::chrono::seconds(2);
    Clock::duration refreshAfter = std::chrono::seconds(30);  // a receiver may get another address
};

// One receiver. Its name is looked up on another thread, and nothing waits for that or for the network.
// One thread at a time.
class Target {
public:
    // `greeting` goes to the receiver whenever it is found at a new address.
    Target(std::string name, std::vector<std::string> greeting, NameLookup lookup = {});

    // Gives the first lookup until then.
    void awaitAddress(Clock::time_point deadline);

    // Whether the packets left. They are dropped while the address is unknown.
    bool send(std::span<const std::string> packets);

    const std::string& name() const { return name_; }
    // Why packets do not leave; empty if they do.
    const std::string& problem() const { return problem_; }

private:
    void followLookup();
    void startLookup();
    bool sendNow(std::span<const std::string> packets, const UdpAddress& address);
    void report(std::string problem);

    std::string name_;
    HostAndPort place_;
    std::vector<std::string> greeting_;
    NameLookup lookup_;
    std::future<UdpAddress> answer_;
    Clock::time_point nextLookup_ = Clock::time_point::max();
    std::optional<UdpAddress> address_;
    // One for each target, so that packets queued for an absent host crowd out nobody else's.
    std::optional<UdpSocket> socket_;
    std::string problem_;
    Clock::time_point nextLog_;
    Clock::duration logPause_ = std::chrono::minutes(1);
};

}  // namespace blobscope
