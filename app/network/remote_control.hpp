#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "settings/option.hpp"

namespace blobscope {

// What a remote client can do. These run on the listener's thread; an Error goes back to the client.
struct RemoteActions {
    std::function<void(const Option&, const Value&)> set;
    std::function<Value(const Option&)> get;
    std::function<void(const std::string& builtInName)> usePreset;
    std::function<void()> relearnBackground;
    std::function<void(bool on)> record;
    std::function<std::vector<std::pair<std::string, Value>>()> status;
};

// Throws the Error that listening on `address` would, unless it shares its port with `current`.
void checkControlAddress(const std::string& address, const std::string& current);

// Listens for OSC commands for as long as it lives.
class RemoteControl {
public:
    // `address` is [ADDRESS:]PORT, on loopback unless an address is given. Throws an Error if it is taken.
    RemoteControl(const std::string& address, RemoteActions actions);
    ~RemoteControl();

    std::int64_t malformedPackets() const;

private:
    struct Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace blobscope
