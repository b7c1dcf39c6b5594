#include "network/remote_control.hpp"

#include <atomic>
#include <thread>

#include "core/error.hpp"
#include "network/remote_commands.hpp"
#include "network/udp.hpp"

namespace blobscope {
namespace {

Error cannotListen(const std::string& address, const std::system_error& error) {
    return Error(
        "cannot listen for remote control on {} ({}); give --control a free port on an address of this "
        "machine",
        address, error.code().message());
}

}  // namespace

struct RemoteControl::Listener {
    Listener(const UdpAddress& address, RemoteActions remoteActions)
        : actions(std::move(remoteActions)), socket(address) {
        socket.listenOn(address);
        thread = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    }

    void serve(const std::stop_token& stop) {
        const std::stop_callback wake(stop, [this] { socket.interrupt(); });
        while (!stop.stop_requested()) {
            const std::optional<Datagram> request = socket.receive();
            if (!request) continue;
            if (const auto replies = answerPacket(request->bytes, actions))
                socket.send(*replies, request->sender);
            else
                ++malformed;
        }
    }

    RemoteActions actions;
    UdpSocket socket;
    std::atomic<std::int64_t> malformed = 0;
    std::jthread thread;
};

RemoteControl::RemoteControl(const std::string& address, RemoteActions actions) {
    try {
        listener_ =
            std::make_unique<Listener>(lookUpAddress(parseListenAddress(address)), std::move(actions));
    } catch (const std::system_error& error) {
        throw cannotListen(address, error);
    }
}

void checkControlAddress(const std::string& address, const std::string& current) {
    if (address.empty() ||
        (!current.empty() && parseListenAddress(address).port == parseListenAddress(current).port))
        return;
    try {
        const UdpAddress place = lookUpAddress(parseListenAddress(address));
        UdpSocket(place).listenOn(place);
    } catch (const std::system_error& error) {
        throw cannotListen(address, error);
    }
}

RemoteControl::~RemoteControl() = default;

std::int64_t RemoteControl::malformedPackets() const {
    return listener_->malformed;
}

}  // namespace blobscope
