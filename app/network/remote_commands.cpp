#include "network/remote_commands.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

constexpr std::size_t maxCommandsPerPacket = 256;
constexpr std::size_t maxReplyBytes = maxPacketBytes - bundleHeaderBytes - bundleLengthBytes;
constexpr std::string_view replyRoot = "/blobscope/reply/";

using Arguments = std::vector<OscMessage::Argument>;
using Replies = std::vector<Packet>;

std::string replyAddress(std::string_view kind, std::string_view name = {}) {
    return fmt::format("{}{}{}{}", replyRoot, kind, name.empty() ? "" : "/", name);
}

std::string argumentText(const OscMessage::Argument& argument) {
    return std::visit([](const auto& value) { return toText(value); }, argument);
}

Packet valueReply(std::string address, const Value& value) {
    OscWriter reply(std::move(address));
    const double* number = std::get_if<double>(&value);
    if (const bool* on = std::get_if<bool>(&value))
        reply.add(static_cast<std::int32_t>(*on));
    else if (number && *number == std::floor(*number) && std::abs(*number) <= INT32_MAX)
        reply.add(static_cast<std::int32_t>(*number));
    else if (number)
        reply.add(*number);
    else if (const auto* items = std::get_if<std::vector<std::string>>(&value))
        for (const std::string& item : *items) reply.add(item);
    else
        reply.add(toText(value));
    Packet bytes = reply.bytes();
    if (bytes.size() > maxReplyBytes)
        return oscMessage(replyAddress("error"), "the value is too long for a packet");
    return bytes;
}

const Option& remoteOption(std::string_view key) {
    const Option& option = findOption(key);
    if (option.namesFile)
        throw UsageError("{} names a file, so only a preset or a flag can set it", option.key);
    return option;
}

Value valueFor(const Option& option, const Arguments& arguments) {
    std::vector<std::string> texts(arguments.size());
    std::ranges::transform(arguments, texts.begin(), argumentText);
    if (option.field.kind == Kind::list) return texts;
    if (arguments.size() != 1)
        throw UsageError("{} takes one argument: {}", option.key, describeValues(option));
    const double* number = std::get_if<double>(&arguments.front());
    // Faders send fractions, whatever they control.
    if (number && option.field.kind == Kind::integer) return std::round(*number);
    if (number && option.field.kind == Kind::number) return *number;
    if (number && option.field.kind == Kind::toggle) return *number != 0;
    return texts.front();
}

// Any other name would be taken for a file's.
std::string builtInName(const Arguments& arguments) {
    std::string name = arguments.size() == 1 ? toLower(argumentText(arguments.front())) : "";
    const auto presets = builtInPresets();
    if (std::ranges::find(presets, name, &BuiltInPreset::name) == presets.end())
        throw UsageError("preset takes the name of a built-in preset, such as {}", presets.front().name);
    return name;
}

bool wantsRecording(const Arguments& arguments) {
    if (arguments.size() != 1 || !std::holds_alternative<double>(arguments.front()))
        throw UsageError("record takes 1 to start or 0 to stop");
    return std::get<double>(arguments.front()) != 0;
}

void carryOut(const OscMessage& message, const RemoteActions& actions, Replies& replies) {
    const std::vector<std::string_view> path = split(message.address, "/");
    const auto isCommand = [&](std::string_view name, std::size_t parts) {
        return path.size() == parts && path[0] == "blobscope" && path[1] == name;
    };
    if (isCommand("set", 3) || isCommand("get", 3)) {
        const Option& option = remoteOption(path[2]);
        if (path[1] == "set") actions.set(option, valueFor(option, message.arguments));
        replies.push_back(valueReply(replyAddress("value", option.key), actions.get(option)));
        return;
    }
    if (isCommand("status", 2)) {
        for (const auto& [name, value] : actions.status())
            replies.push_back(valueReply(replyAddress("status", name), value));
    } else if (isCommand("preset", 2)) {
        actions.usePreset(builtInName(message.arguments));
    } else if (isCommand("record", 2)) {
        actions.record(wantsRecording(message.arguments));
    } else if (isCommand("relearn", 2)) {
        // A button sends 0 when it is let go.
        if (message.arguments == Arguments{0.0}) return;
        actions.relearnBackground();
    } else {
        throw UsageError(
            "there is no command {:.80}; /blobscope/ has set/KEY, get/KEY, preset, relearn, record and "
            "status",
            message.address);
    }
    replies.push_back(oscMessage(replyAddress("done"), std::string(path[1])));
}

}  // namespace

std::optional<std::vector<Packet>> answerPacket(std::string_view packet, const RemoteActions& actions) {
    const auto messages = readOscPacket(packet);
    if (!messages || messages->size() > maxCommandsPerPacket) return std::nullopt;
    Replies replies;
    for (const OscMessage& message : *messages) {
        // Answering an answer would keep two listeners busy for ever.
        if (message.address.starts_with(replyRoot)) continue;
        try {
            carryOut(message, actions, replies);
        } catch (const std::exception& error) {
            replies.push_back(oscMessage(replyAddress("error"), std::string(error.what()).substr(0, 1000)));
        }
    }
    std::vector<Packet> packets;
    if (!replies.empty()) packBundles(replies, packets);
    return packets;
}

}  // namespace blobscope
