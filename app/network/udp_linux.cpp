#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstring>
#include <vector>

#include "core/error.hpp"
#include "network/udp.hpp"

namespace blobscope {
namespace {

static_assert(sizeof(sockaddr_in6) <= sizeof(UdpAddress::bytes));

sockaddr* toSystem(const UdpAddress& address) {
    return reinterpret_cast<sockaddr*>(const_cast<std::byte*>(address.bytes.data()));
}

// Returns getaddrinfo's error code.
int findAddress(const HostAndPort& place, int flags, UdpAddress& address) {
    const addrinfo hints{.ai_flags = flags | AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(place.host.c_str(), std::to_string(place.port).c_str(), &hints, &found))
        return error;
    const addrinfo* chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next != nullptr) chosen = chosen->ai_next;
    if (chosen->ai_family != AF_INET) chosen = found;
    address.length = chosen->ai_addrlen;
    std::memcpy(address.bytes.data(), chosen->ai_addr, address.length);
    freeaddrinfo(found);
    return 0;
}

int checkedCall(int result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

}  // namespace

std::optional<UdpAddress> numericAddress(const HostAndPort& place) {
    UdpAddress address;
    if (findAddress(place, AI_NUMERICHOST, address) != 0) return std::nullopt;
    return address;
}

UdpAddress lookUpAddress(const HostAndPort& place) {
    UdpAddress address;
    if (const int error = findAddress(place, 0, address))
        throw Error("cannot find the host '{}' ({}); check the name, or give its address", place.host,
                    gai_strerror(error));
    return address;
}

UdpSocket::UdpSocket(const UdpAddress& peer)
    : descriptor_(checkedCall(socket(toSystem(peer)->sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0))) {
    const int on = 1;
    setsockopt(descriptor_, SOL_SOCKET, SO_BROADCAST, &on, sizeof on);
    // The usual buffer is smaller than a crowded frame, which leaves in one burst.
    const int bufferBytes = 1 << 20;
    setsockopt(descriptor_, SOL_SOCKET, SO_SNDBUF, &bufferBytes, sizeof bufferBytes);
}

UdpSocket::~UdpSocket() {
    close(descriptor_);
}

void UdpSocket::listenOn(const UdpAddress& address) {
    checkedCall(bind(descriptor_, toSystem(address), address.length));
}

int UdpSocket::port() const {
    sockaddr_in6 address{};  // IPv4 keeps its port in the same place
    socklen_t length = sizeof address;
    checkedCall(getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &length));
    return ntohs(address.sin6_port);
}

std::error_code UdpSocket::send(std::span<const std::string> packets, const UdpAddress& to) {
    std::vector<iovec> contents(packets.size());
    std::vector<mmsghdr> headers(packets.size());
    for (std::size_t i = 0; i < packets.size(); ++i) {
        contents[i] = {const_cast<char*>(packets[i].data()), packets[i].size()};
        headers[i].msg_hdr = {
            .msg_name = toSystem(to), .msg_namelen = to.length, .msg_iov = &contents[i], .msg_iovlen = 1};
    }
    for (std::size_t done = 0; done < headers.size();) {
        const int sent = sendmmsg(descriptor_, &headers[done], headers.size() - done, MSG_DONTWAIT);
        if (sent < 0) return {errno, std::generic_category()};
        done += sent;
    }
    return {};
}

std::optional<Datagram> UdpSocket::receive() {
    std::array<char, 65536> buffer;
    UdpAddress sender{.length = sizeof sender.bytes};
    const ssize_t length =
        recvfrom(descriptor_, buffer.data(), buffer.size(), 0, toSystem(sender), &sender.length);
    // An empty packet has a sender, and an interruption has none.
    if (length < 0 || toSystem(sender)->sa_family == AF_UNSPEC) return std::nullopt;
    return Datagram{std::string(buffer.data(), length), sender};
}

// Linux reports that the socket is not connected, and wakes its readers all the same.
void UdpSocket::interrupt() {
    shutdown(descriptor_, SHUT_RD);
}

}  // namespace blobscope
