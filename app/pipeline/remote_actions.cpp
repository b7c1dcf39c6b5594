#include "pipeline/remote_actions.hpp"

#include <array>

#include "pipeline/session.hpp"
#include "settings/presets.hpp"

namespace blobscope {
namespace {

std::vector<std::pair<std::string, Value>> report(const SessionStatus& status) {
    constexpr std::array states{"none", "opening", "preparing", "running", "waiting", "ended", "failed"};
    return {{"state", std::string(states.at(static_cast<std::size_t>(status.state)))},
            {"frames", static_cast<double>(status.frames)},
            {"dropped", static_cast<double>(status.dropped)},
            {"fps", status.framesPerSecond},
            {"latency-ms", status.latencyMedianMs},
            {"recording", status.recording.has_value()},
            {"blobs-left-out", static_cast<double>(status.network.leftOut)},
            {"malformed-packets", static_cast<double>(status.malformedPackets)}};
}

}  // namespace

RemoteActions remoteActionsFor(Session& session) {
    return {.set =
                [&](const Option& option, const Value& value) {
                    // The listener moves only after it has answered, which is too late to refuse.
                    Settings wanted = *session.settings();
                    const std::string control = wanted.network.control;
                    assign(wanted, option, value);
                    checkControlAddress(wanted.network.control, control);
                    session.editSettings([&](Settings& settings) { assign(settings, option, value); });
                },
            .get = [&](const Option& option) { return option.field.get(*session.settings()); },
            .usePreset =
                [&](const std::string& name) {
                    session.editSettings(
                        [&](Settings& settings) { settings = withBuiltInPreset(settings, name); });
                },
            .relearnBackground = [&] { session.relearnBackground(); },
            .record = [&](bool on) { on ? session.startRecording() : session.stopRecording(); },
            .status = [&] { return report(session.status()); }};
}

}  // namespace blobscope
