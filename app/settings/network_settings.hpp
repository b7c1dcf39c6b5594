#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace blobscope {

constexpr std::size_t maxTargets = 32;  // of each protocol

enum class TuioCursors { centers, tips };

struct NetworkSettings {
    std::vector<std::string> tuio;  // HOST:PORT
    TuioCursors tuioCursors = TuioCursors::centers;
    std::vector<std::string> osc;
    bool oscOutlines = true;
    std::string control;  // [ADDRESS:]PORT to listen on; empty is off

    bool operator==(const NetworkSettings&) const = default;
};

struct HostAndPort {
    std::string host;  // an IPv6 address has lost its brackets
    std::uint16_t port = 0;
};

// Reads HOST:PORT, or throws a UsageError.
HostAndPort parseTarget(std::string_view text);

// Reads [ADDRESS:]PORT, or throws a UsageError. The address is loopback unless given.
HostAndPort parseListenAddress(std::string_view text);

}  // namespace blobscope
