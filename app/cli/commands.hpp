#pragma once

#include <functional>

namespace CLI {
class App;
}

namespace blobscope {

// Runs a command whose flags have been parsed. False if it failed and has said why.
using Command = std::function<bool()>;

// Each declares its flags on `app`.
Command windowCommand(CLI::App& app);
Command trackCommand(CLI::App& app);
Command exportCommand(CLI::App& app);
Command devicesCommand(CLI::App& app);
Command benchCommand(CLI::App& app);
Command optionsCommand(CLI::App& app);

}  // namespace blobscope
