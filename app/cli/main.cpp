#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "cli/commands.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/version.hpp"
#include "media/source.hpp"
#include "settings/option.hpp"

namespace blobscope {
namespace {

struct NamedCommand {
    std::string_view name;
    std::string_view purpose;
    Command (*declare)(CLI::App&);
};

constexpr std::array<NamedCommand, 5> namedCommands{{
    {"track", "Tracks sources with no window, as fast as it can", trackCommand},
    {"export", "Writes a recording out in other formats", exportCommand},
    {"devices", "Lists OpenCL devices, and cameras with their modes", devicesCommand},
    {"bench", "Measures the analysis on this machine", benchCommand},
    {"options", "Prints the reference of all settings, as Markdown", optionsCommand},
}};

std::string overview() {
    std::string text =
        "Finds and follows blobs in video. With no command, it opens its window.\n\nCommands:\n";
    for (const NamedCommand& command : namedCommands) {
        text += fmt::format("  blobscope {:<9}{}\n", command.name, command.purpose);
    }
    return text;
}

// CLI11's own message repeats the arguments, and one of them may hold a password.
void refuseLeftovers(const CLI::App& app) {
    const std::vector<std::string> leftovers = app.remaining();
    const auto stray = std::ranges::find_if(leftovers, [](const std::string& word) { return word != "--"; });
    if (stray == leftovers.end()) return;
    if (!stray->starts_with('-')) {
        throw UsageError("'{}' is one argument too many; see {} --help", withoutPassword(*stray),
                         app.get_name());
    }
    std::vector<std::string_view> flags;
    for (const CLI::Option* option : app.get_options()) {
        flags.insert(flags.end(), option->get_lnames().begin(), option->get_lnames().end());
    }
    const std::string flag = stray->substr(0, stray->find('='));
    throw UsageError("{} has no option {}; the nearest is --{}", app.get_name(), flag,
                     nearestName(flag.substr(std::min(flag.find_first_not_of('-'), flag.size())), flags));
}

int runCommandLine(int argc, char** argv) {
    const auto* named = std::ranges::find(namedCommands, argc > 1 ? argv[1] : "", &NamedCommand::name);
    const bool isNamed = named != namedCommands.end();
    CLI::App app(isNamed ? std::string(named->purpose) : overview(),
                 isNamed ? fmt::format("blobscope {}", named->name) : "blobscope");
    app.set_version_flag("--version", fmt::format("blobscope {}", programVersion()));
    app.get_formatter()->column_width(34);
    app.allow_extras();
    app.option_defaults()->take_last();
    const Command command = isNamed ? named->declare(app) : windowCommand(app);
    try {
        app.parse(argc - isNamed, argv + isNamed);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        throw UsageError("{}; see {} --help", error.what(), app.get_name());
    }
    refuseLeftovers(app);
    return command();
}

}  // namespace
}  // namespace blobscope

int main(int argc, char** argv) {
    using namespace blobscope;
    try {
        watchSignals();
        logToStandardError();
        return runCommandLine(argc, argv);
    } catch (const std::exception&) {
        return reportException();
    }
}
