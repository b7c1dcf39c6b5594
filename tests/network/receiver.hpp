#pragma once

#include <gtest/gtest.h>

#include "network/osc.hpp"
#include "network/udp.hpp"

namespace blobscope {

// A socket on a free loopback port.
class Receiver {
public:
    Receiver() { socket.listenOn(loopback(0)); }

    static UdpAddress loopback(int port) {
        return lookUpAddress({"127.0.0.1", static_cast<std::uint16_t>(port)});
    }
    UdpAddress address() const { return loopback(socket.port()); }
    std::string name() const { return "127.0.0.1:" + std::to_string(socket.port()); }

    // What has arrived. Loopback keeps the order, so a packet to itself marks the end.
    std::vector<Packet> drain() {
        socket.send(std::vector<Packet>{"end"}, address());
        std::vector<Packet> packets;
        while (const auto datagram = socket.receive()) {
            if (datagram->bytes == "end") break;
            packets.push_back(datagram->bytes);
        }
        return packets;
    }

    UdpSocket socket{loopback(0)};
};

// Also holds every packet to the size limit.
inline std::vector<OscMessage> messagesOf(const std::vector<Packet>& packets) {
    std::vector<OscMessage> messages;
    for (const Packet& packet : packets) {
        EXPECT_LE(packet.size(), 1472);
        const auto read = readOscPacket(packet);
        EXPECT_TRUE(read);
        if (read) messages.insert(messages.end(), read->begin(), read->end());
    }
    return messages;
}

// The numbers of each message to `address` whose first argument, if `word` is given, is that.
inline std::vector<std::vector<double>> numbersAt(const std::vector<Packet>& packets,
                                                  std::string_view address, const std::string& word = {}) {
    std::vector<std::vector<double>> rows;
    for (const OscMessage& message : messagesOf(packets)) {
        if (message.address != address) continue;
        if (!word.empty() && message.arguments.at(0) != OscMessage::Argument(word)) continue;
        auto& row = rows.emplace_back();
        for (const auto& argument : message.arguments)
            if (const double* number = std::get_if<double>(&argument)) row.push_back(*number);
    }
    return rows;
}

}  // namespace blobscope
