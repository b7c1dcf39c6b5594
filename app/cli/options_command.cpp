#include <fmt/core.h>

#include <utility>

#include "cli/commands.hpp"
#include "settings/option.hpp"
#include "settings/settings.hpp"

namespace blobscope {
namespace {

int printOptions() {
    fmt::print(
        "# Settings\n\n"
        "Each key is a flag (`--threshold 90`; `--KEY` and `--no-KEY` for true and false), a line in a\n"
        "[preset](presets.md) and a [remote control](network.md) setting. The defaults are those of the "
        "`auto`\n"
        "preset. `blobscope options` prints this page.\n");
    const Settings defaults;
    std::optional<Section> section;
    for (const Option& option : options()) {
        if (std::exchange(section, option.section) != option.section) {
            fmt::print("\n## {}\n\n| Key | Takes | Default | Effect |\n|---|---|---|---|\n",
                       titleOf(option.section));
        }
        const std::string initial = toText(option.field.get(defaults));
        fmt::print("| `{}` | {} | {} | {} |\n", option.key, describeValues(option),
                   initial.empty() ? "none" : fmt::format("`{}`", initial), option.help);
    }
    return exitDone;
}

}  // namespace

Command optionsCommand(CLI::App& /*app*/) {
    return printOptions;
}

}  // namespace blobscope
