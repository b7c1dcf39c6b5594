// A libFuzzer target for remote control's packets. docs/network.md has the command.

#include <cstdlib>

#include "network/fake_pipeline.hpp"
#include "network/remote_commands.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace blobscope;
    FakePipeline pipeline;
    const auto replies = answerPacket({reinterpret_cast<const char*>(data), size}, pipeline.actions());
    if (!replies && (pipeline.settings != Settings() || !pipeline.calls.empty())) std::abort();
    for (const Packet& reply : replies.value_or(std::vector<Packet>()))
        if (reply.size() > maxPacketBytes || !readOscPacket(reply)) std::abort();
    return 0;
}
