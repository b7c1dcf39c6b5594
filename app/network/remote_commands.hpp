#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "network/osc.hpp"
#include "network/remote_control.hpp"

namespace blobscope {

// Carries out the commands in a packet, and returns the packets that answer them. Nothing, with nothing
// done, if the packet is malformed.
std::optional<std::vector<Packet>> answerPacket(std::string_view packet, const RemoteActions& actions);

}  // namespace blobscope
