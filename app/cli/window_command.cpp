#include "cli/commands.hpp"
#include "cli/idle_flags.hpp"
#include "cli/run_flags.hpp"
#include "cli/run_report.hpp"
#include "cli/signals.hpp"
#include "ui/window.hpp"

namespace blobscope {
namespace {

int openWindow(const RunFlags& flags, const std::optional<std::string>& outputMonitor) {
    const Settings settings = flags.settings.settings();  // a wrong setting is refused before a window opens
    flags.checkUsage();
    checkIdleFlags(flags, false);
    const std::string source = flags.sources.empty() ? "blobscope" : flags.sources.front();
    ClaimedOutputs claimed = flags.outputs.claim(source, flags.inputs(settings));

    WindowRequest request{.preset = flags.settings.preset(),
                          .device = flags.device,
                          .outputMonitor = outputMonitor,
                          .sharing = flags.sharing,
                          .session = flags.sessionWith(claimed),
                          .screenshot = claimed.screenshot ? claimed.screenshot->draft().string() : "",
                          .interrupted = interrupted};
    if (!flags.sources.empty()) request.source = source;
    // A measured run, like one with settings, must not depend on the stored state.
    if (flags.settings.any() || claimed.stats)
        request.applyFlags = [&](Settings& target) { flags.settings.applyTo(target); };
    const WindowOutcome outcome = runWindow(request);
    // A file that is only looked at may be left at any time.
    const bool writesResults = request.session.recording || !request.session.outputs.empty() || claimed.stats;
    const RunReport report{.status = outcome.status,
                           .device = outcome.device,
                           .sharing = outcome.shared,
                           .failed = !outcome.succeeded,
                           .cutShort = writesResults && hasEndAhead(outcome.status, flags.session)};
    if (claimed.screenshot && report.mayCommit(*claimed.screenshot)) claimed.screenshot->commit();
    if (claimed.stats) writeStats(report, *claimed.stats);
    return report.exitStatus();
}

}  // namespace

Command windowCommand(CLI::App& app) {
    const auto flags = std::make_shared<RunFlags>();
    app.add_option_function<std::string>(
        "SOURCE", [flags](const std::string& source) { flags->sources = {source}; },
        fmt::format("{}.\nWithout it: the last source, else the first camera, else the demo", sourceHelp));
    flags->declareRun(app);
    app.add_option("--screenshot", flags->outputs.screenshot, "The window's last picture, as .png on exit")
        ->type_name("FILE")
        ->group("Outputs");
    const auto outputMonitor = std::make_shared<std::optional<std::string>>();
    app.add_option("--output-view", *outputMonitor,
                   "Opens the output-only view on the monitor with this number or name")
        ->type_name("MONITOR")
        ->group("Outputs");
    flags->declareDevice(app);
    flags->settings.declare(app);
    return [flags, outputMonitor] { return openWindow(*flags, *outputMonitor); };
}

}  // namespace blobscope
