#include <charconv>

#include "core/error.hpp"
#include "core/text.hpp"
#include "settings/option_fields.hpp"

namespace blobscope {
namespace {

bool consistsOf(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

std::uint16_t parsePort(std::string_view text) {
    std::uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
    if (error != std::errc() || end != text.data() + text.size() || port == 0)
        throw UsageError("'{:.40}' is not a port; give a number from 1 to 65535", text);
    return port;
}

// The resolver would read 192.168.1 as 192.168.0.1, and 010 as 8.
bool isIpv4(std::string_view host) {
    const auto parts = split(host, ".");
    return parts.size() == 4 && std::ranges::count(host, '.') == 3 &&
           std::ranges::all_of(parts, [](std::string_view part) {
               return parseNumber(part).value_or(256) < 256 && (part.size() == 1 || part[0] != '0');
           });
}

std::string parseHost(std::string_view text) {
    constexpr std::size_t maxBytes = 253;
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    const std::string_view host = bracketed ? text.substr(1, text.size() - 2) : text;
    const std::string characters =
        std::string("abcdefghijklmnopqrstuvwxyz0123456789.-_") + (bracketed ? ":%" : "");
    if (host.size() > maxBytes || !consistsOf(toLower(host), characters) ||
        (bracketed && std::ranges::count(host, ':') < 2) ||
        (consistsOf(host, "0123456789.") && !isIpv4(host)))
        throw UsageError("'{:.60}' is not a host; give a name, an IPv4 address or an [IPv6] address", text);
    return std::string(host);
}

Field targetsField(std::vector<std::string> NetworkSettings::*member) {
    return convertedField(Kind::list, &Settings::network, member, std::identity(), [](const Value& value) {
        std::vector<std::string> targets;
        for (const std::string& text : std::get<std::vector<std::string>>(value)) {
            const std::string_view target = trim(text);
            parseTarget(target);
            if (std::ranges::find(targets, target) == targets.end()) targets.emplace_back(target);
            if (targets.size() > maxTargets) throw UsageError("give at most {} targets", maxTargets);
        }
        return targets;
    });
}

std::string checkedListenAddress(std::string_view text) {
    const std::string_view address = trim(text);
    if (!address.empty()) parseListenAddress(address);
    return std::string(address);
}

}  // namespace

HostAndPort parseTarget(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || text.ends_with(']'))
        throw UsageError("'{:.60}' is not HOST:PORT; give both, as in 127.0.0.1:3333", text);
    return {parseHost(text.substr(0, colon)), parsePort(text.substr(colon + 1))};
}

HostAndPort parseListenAddress(std::string_view text) {
    if (text.find(':') == std::string_view::npos) return {"127.0.0.1", parsePort(text)};
    return parseTarget(text);
}

std::vector<Option> networkOptions() {
    constexpr auto group = &Settings::network;
    return {
        {.key = "tuio",
         .section = Section::output,
         .label = "TUIO targets",
         .unit = "HOST:PORT",
         .help = "Sends TUIO 1.1 cursors and blobs over UDP. Clients usually listen on port 3333.",
         .field = targetsField(&NetworkSettings::tuio),
         .prominent = true},
        {.key = "tuio-cursors",
         .section = Section::output,
         .label = "TUIO cursors",
         .help = "What TUIO's cursors stand for: the centres of blobs, or their tips, such as fingertips.",
         .field = choiceField(group, &NetworkSettings::tuioCursors, {"centers", "tips"}),
         .applies = [](const Settings& settings) { return !settings.network.tuio.empty(); },
         .needs = "tuio"},
        {.key = "osc",
         .section = Section::output,
         .label = "OSC targets",
         .unit = "HOST:PORT",
         .help = "Sends blobs, outlines, events and zones as plain OSC over UDP.",
         .field = targetsField(&NetworkSettings::osc),
         .prominent = true},
        {.key = "osc-outlines",
         .section = Section::output,
         .label = "OSC outlines",
         .help = "Includes outlines, holes and tips in plain OSC. They are most of its traffic.",
         .field = toggleField(group, &NetworkSettings::oscOutlines),
         .applies = [](const Settings& settings) { return !settings.network.osc.empty(); },
         .needs = "osc"},
        {.key = "control",
         .section = Section::output,
         .label = "Remote control",
         .unit = "[ADDRESS:]PORT",
         .help = "Takes OSC commands on this UDP port: from this machine only, unless an address is given. "
                 "There is no password.",
         .field = textField(group, &NetworkSettings::control, std::identity(), checkedListenAddress)},
    };
}

}  // namespace blobscope
