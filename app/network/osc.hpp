#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/units.hpp"

// OSC messages and bundles as bytes. The only user of liblo.
namespace blobscope {

// What one Ethernet frame holds of UDP over IPv4.
constexpr std::size_t maxPacketBytes = 1472;
// What a bundle spends on its header, and on the length of each message.
constexpr std::size_t bundleHeaderBytes = 16;
constexpr std::size_t bundleLengthBytes = 4;

using Packet = std::string;

// OSC's integers have 32 bits, so ids and counts go on from 1 after the largest.
constexpr std::int32_t wrapToInt32(std::int64_t count) {
    return static_cast<std::int32_t>(count <= 0 ? count : (count - 1) % INT32_MAX + 1);
}

// Builds one message. Numbers go out as `i` and `f`, which every receiver reads.
class OscWriter {
public:
    explicit OscWriter(std::string address);

    template <typename... Arguments>
    OscWriter& add(const Arguments&... arguments) {
        (append(arguments), ...);
        return *this;
    }
    Packet bytes() const;

private:
    void append(std::int32_t number);
    void append(double number);
    void append(Vec2 point);
    void append(const std::string& text);

    std::string address_;
    std::unique_ptr<void, void (*)(void*)> message_;
};

template <typename... Arguments>
Packet oscMessage(std::string address, const Arguments&... arguments) {
    return OscWriter(std::move(address)).add(arguments...).bytes();
}

// Appends as few bundles as hold the messages in order: one at least. Each starts with `head` and ends with
// `tail`, which must leave room for any one message.
void packBundles(std::span<const Packet> messages, std::vector<Packet>& packets,
                 std::span<const Packet> head = {}, std::span<const Packet> tail = {});

struct OscMessage {
    using Argument = std::variant<double, std::string>;  // true is 1 and false is 0

    std::string address;
    std::vector<Argument> arguments;

    bool operator==(const OscMessage&) const = default;
};

// The messages of a packet, whatever its bundles' time tags. Nothing if any part is malformed, or holds an
// argument other than a number, a truth value or text.
std::optional<std::vector<OscMessage>> readOscPacket(std::string_view packet);

}  // namespace blobscope
