#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <system_error>

#include "settings/network_settings.hpp"

namespace blobscope {

// A socket address, as the system lays it out.
struct UdpAddress {
    alignas(8) std::array<std::byte, 32> bytes{};
    unsigned length = 0;

    bool operator==(const UdpAddress&) const = default;
};

// Nothing if the host is a name. Never waits.
std::optional<UdpAddress> numericAddress(const HostAndPort& place);

// May wait for a name server, and throws an Error. Prefers IPv4, since many receivers take nothing else.
UdpAddress lookUpAddress(const HostAndPort& place);

struct Datagram {
    std::string bytes;
    UdpAddress sender;
};

// One thread at a time, but for interrupt(). Failures to open it throw a std::system_error.
class UdpSocket {
public:
    // For addresses of the same family as `peer`.
    explicit UdpSocket(const UdpAddress& peer);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    void listenOn(const UdpAddress& address);
    int port() const;

    // Never waits: what the system has no room for is lost, and reported.
    std::error_code send(std::span<const std::string> packets, const UdpAddress& to);

    // Waits for a packet. Nothing if the wait is interrupted.
    std::optional<Datagram> receive();
    // Ends the wait in receive(), and every later one.
    void interrupt();

private:
    int descriptor_;
};

}  // namespace blobscope
