#include "network/osc.hpp"

#include <fmt/core.h>
#include <lo/lo.h>

#include <cmath>
#include <cstring>

#include "core/text.hpp"

namespace blobscope {
namespace {

// With the time tag that means "at once".
constexpr std::string_view bundleHeader("#bundle\0\0\0\0\0\0\0\0\1", bundleHeaderBytes);
constexpr int maxBundleDepth = 8;
// Numbers, truth values and text. No command takes anything else, so nothing else gets as far as liblo.
constexpr std::string_view readableTypes = "ihfdTIFsS";

void freeMessage(void* message) {
    lo_message_free(static_cast<lo_message>(message));
}

void appendElements(Packet& bundle, std::span<const Packet> messages) {
    for (const Packet& message : messages) {
        const std::uint32_t length = lo_htoo32(static_cast<std::uint32_t>(message.size()));
        bundle.append(reinterpret_cast<const char*>(&length), sizeof length).append(message);
    }
}

// liblo leaves 64-bit arguments on 4-byte boundaries.
template <typename T>
T unaligned(const void* argument) {
    T value;
    std::memcpy(&value, argument, sizeof value);
    return value;
}

OscMessage::Argument readArgument(char type, const void* argument) {
    switch (type) {
        case LO_INT32: return static_cast<double>(unaligned<std::int32_t>(argument));
        case LO_INT64: return static_cast<double>(unaligned<std::int64_t>(argument));
        // By way of its digits, so that 0.1 stays 0.1.
        case LO_FLOAT: return parseNumber(fmt::format("{}", unaligned<float>(argument))).value_or(NAN);
        case LO_DOUBLE: return unaligned<double>(argument);
        case LO_TRUE:
        case LO_INFINITUM: return 1.0;  // a bang
        case LO_FALSE: return 0.0;
        default: return std::string(static_cast<const char*>(argument));
    }
}

bool readMessage(std::string_view bytes, std::vector<OscMessage>& messages) {
    const std::size_t addressEnd = bytes.find('\0');
    const std::size_t typesStart = bytes.find(',', addressEnd);
    if (!bytes.starts_with('/') || typesStart == std::string_view::npos) return false;
    const std::size_t typesEnd = bytes.find_first_not_of(readableTypes, typesStart + 1);
    if (typesEnd == std::string_view::npos || bytes[typesEnd] != '\0') return false;

    const std::unique_ptr<void, void (*)(void*)> owner(
        lo_message_deserialise(const_cast<char*>(bytes.data()), bytes.size(), nullptr), freeMessage);
    const auto parsed = static_cast<lo_message>(owner.get());
    if (parsed == nullptr) return false;
    OscMessage& message =
        messages.emplace_back(OscMessage{.address = std::string(bytes.substr(0, addressEnd))});
    const std::string_view types = lo_message_get_types(parsed);
    for (std::size_t i = 0; i < types.size(); ++i)
        message.arguments.push_back(readArgument(types[i], lo_message_get_argv(parsed)[i]));
    return true;
}

// liblo opens bundles only in its server, which keeps those with a later time tag, without limit.
bool readElement(std::string_view bytes, int depth, std::vector<OscMessage>& messages) {
    if (bytes.size() % 4 != 0) return false;
    if (!bytes.starts_with(bundleHeader.substr(0, 8))) return readMessage(bytes, messages);
    if (bytes.size() < bundleHeaderBytes || depth == maxBundleDepth) return false;
    bytes.remove_prefix(bundleHeaderBytes);
    while (!bytes.empty()) {
        const std::uint32_t length = lo_otoh32(unaligned<std::uint32_t>(bytes.data()));
        bytes.remove_prefix(bundleLengthBytes);
        if (length > bytes.size() || !readElement(bytes.substr(0, length), depth + 1, messages)) return false;
        bytes.remove_prefix(length);
    }
    return true;
}

}  // namespace

OscWriter::OscWriter(std::string address)
    : address_(std::move(address)), message_(lo_message_new(), freeMessage) {}

void OscWriter::append(std::int32_t number) {
    lo_message_add_int32(static_cast<lo_message>(message_.get()), number);
}

void OscWriter::append(double number) {
    lo_message_add_float(static_cast<lo_message>(message_.get()), static_cast<float>(number));
}

void OscWriter::append(Vec2 point) {
    add(point.x, point.y);
}

void OscWriter::append(const std::string& text) {
    lo_message_add_string(static_cast<lo_message>(message_.get()), text.c_str());
}

Packet OscWriter::bytes() const {
    const auto message = static_cast<lo_message>(message_.get());
    Packet packet(lo_message_length(message, address_.c_str()), '\0');
    lo_message_serialise(message, address_.c_str(), packet.data(), nullptr);
    return packet;
}

// Joined here and not by liblo, which would encode the head again for each bundle.
void packBundles(std::span<const Packet> messages, std::vector<Packet>& packets, std::span<const Packet> head,
                 std::span<const Packet> tail) {
    Packet ending;
    appendElements(ending, tail);
    std::size_t next = 0;
    const auto nextFits = [&](const Packet& bundle) {
        return bundle.size() + bundleLengthBytes + messages[next].size() + ending.size() <= maxPacketBytes;
    };
    do {
        Packet& bundle = packets.emplace_back();
        bundle.reserve(maxPacketBytes);
        appendElements(bundle.append(bundleHeader), head);
        for (const std::size_t first = next; next < messages.size() && (next == first || nextFits(bundle));
             ++next)
            appendElements(bundle, messages.subspan(next, 1));
        bundle += ending;
    } while (next < messages.size());
}

std::optional<std::vector<OscMessage>> readOscPacket(std::string_view packet) {
    std::vector<OscMessage> messages;
    if (!readElement(packet, 0, messages)) return std::nullopt;
    return messages;
}

}  // namespace blobscope
