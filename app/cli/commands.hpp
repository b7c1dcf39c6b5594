#pragma once

#include <functional>

#include "cli/exit_status.hpp"

namespace CLI {
class App;
}

namespace blobscope {

// Runs a command whose flags have been parsed. It returns the exit status, having said why if that is not 0.
using Command = std::function<int()>;

// Each declares its flags on `app`.
Command windowCommand(CLI::App& app);
Command trackCommand(CLI::App& app);
Command exportCommand(CLI::App& app);
Command devicesCommand(CLI::App& app);
Command benchCommand(CLI::App& app);
Command optionsCommand(CLI::App& app);

}  // namespace blobscope
