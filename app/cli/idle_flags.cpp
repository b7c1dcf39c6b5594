#include "cli/idle_flags.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "media/camera.hpp"
#include "pipeline/feed.hpp"

namespace blobscope {
namespace {

// The automatic mode becomes one of these once the video is seen.
bool mayApply(const Option& option, Settings settings) {
    if (!option.applies || option.applies(settings)) return true;
    if (settings.detect.mode != Mode::automatic) return false;
    return std::ranges::any_of(std::array{Mode::level, Mode::background, Mode::local}, [&](Mode mode) {
        settings.detect.mode = mode;
        return option.applies(settings);
    });
}

// Why the option does nothing in this run; empty if it may do something.
std::string whyIdle(const Option& option, const Settings& settings, const RunFlags& flags, bool fixed) {
    if (!mayApply(option, settings)) {
        if (!option.needs.empty()) return fmt::format("without --{}", option.needs);
        if (option.section == Section::detect) return "in this --mode";
        return fmt::format("with the other {} settings as they are", toLower(titleOf(option.section)));
    }
    const bool filmed = flags.sources.empty() || std::ranges::any_of(flags.sources, isCamera);
    if (option.key.starts_with("camera-") && !filmed) return "without a camera";
    if (!fixed) return {};
    if (option.section == Section::overlay && !flags.outputs.video) return "without --video";
    const bool shapesRecording = option.key.starts_with("split-") || option.key.starts_with("record-");
    if (shapesRecording && !flags.outputs.recording && settings.network.control.empty())
        return "without --record or --control";
    return {};
}

// Null for any other source. A recording that cannot be read fails in its turn.
std::shared_ptr<const Settings> recordedSettings(const std::string& source) {
    try {
        return recordingAt(source) ? openFeed(source, {}, {})->info().run.settings : nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

Polygon recordedScaleLine(const std::vector<std::string>& sources) {
    for (const std::string& source : sources) {
        const auto recorded = recordedSettings(source);
        if (recorded && !recorded->calibration.scaleLine.empty()) return recorded->calibration.scaleLine;
    }
    return {};
}

}  // namespace

void checkIdleFlags(const RunFlags& flags, bool fixed) {
    Settings settings = flags.settings.settings();
    if (flags.settings.sets(Section::calibration) && settings.calibration.scaleLine.empty())
        settings.calibration.scaleLine = recordedScaleLine(flags.sources);
    if (flags.settings.sets(Section::track) && !flags.settings.preset() && flags.sources.size() == 1) {
        if (const auto recorded = recordedSettings(flags.sources.front()))
            settings.track = flags.settings.appliedTo(recorded->track);
    }
    for (const Option* option : flags.settings.given()) {
        const std::string reason = whyIdle(*option, settings, flags, fixed);
        if (reason.empty()) continue;
        const std::string message = fmt::format("--{} has no effect {}", option->key, reason);
        if (fixed && option->section == Section::calibration) throw UsageError("{}", message);
        spdlog::warn("{}", message);
    }
}

}  // namespace blobscope
