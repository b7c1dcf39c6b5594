#pragma once

#include "network/remote_control.hpp"
#include "settings/settings.hpp"

namespace blobscope {

// Stands in for the pipeline behind remote control.
struct FakePipeline {
    RemoteActions actions() {
        return {.set = [this](const Option& option, const Value& value) { assign(settings, option, value); },
                .get = [this](const Option& option) { return option.field.get(settings); },
                .usePreset = [this](const std::string& name) { calls.push_back("preset " + name); },
                .relearnBackground = [this] { calls.emplace_back("relearn"); },
                .record = [this](bool on) { calls.emplace_back(on ? "record" : "stop"); },
                .status =
                    [] {
                        return std::vector<std::pair<std::string, Value>>{{"fps", 29.5}};
                    }};
    }

    Settings settings;
    std::vector<std::string> calls;
};

}  // namespace blobscope
