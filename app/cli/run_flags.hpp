#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "cli/output_plan.hpp"
#include "cli/setting_flags.hpp"
#include "pipeline/session.hpp"
#include "render/sharing.hpp"

namespace blobscope {

// The flags of every command that runs a source. It must stay in place while the app parses.
struct RunFlags {
    std::vector<std::string> sources;
    SettingFlags settings;
    OutputPlan outputs;
    SessionOptions session;  // without its outputs
    std::optional<std::string> device;
    Sharing sharing = Sharing::automatic;

    // The pace, the range and the outputs.
    void declareRun(CLI::App& app);
    void declareDevice(CLI::App& app);

    void checkUsage() const;
    // All that the command reads. `inForce` are its settings.
    InputFiles inputs(const Settings& inForce) const;
    // Takes the outputs that a session writes out of `claimed`.
    SessionOptions sessionWith(ClaimedOutputs& claimed) const;
};

constexpr const char* sourceHelp =
    "A video, an image, a folder of images, a camera (/dev/video0, camera:0), a URL,\n"
    "- for standard input, demo, or a recording";

}  // namespace blobscope
