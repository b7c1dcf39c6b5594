#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/idle_flags.hpp"
#include "cli/run_flags.hpp"
#include "cli/run_report.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "compute/device.hpp"
#include "pipeline/feed.hpp"

namespace blobscope {
namespace {

// Runs sources one after another, with no window. A source that fails does so alone.
class Batch {
public:
    enum class Takes { anySource, recordings };

    Batch(const RunFlags& flags, Takes takes)
        : flags_(flags),
          takes_(takes),
          settings_(flags.settings.settings()),
          inputs_(flags.inputs(settings_)) {}

    int run() {
        flags_.checkUsage();
        checkIdleFlags(flags_, true);
        int worst = exitDone;
        for (const std::string& source : flags_.sources) {
            if (interrupted()) {
                spdlog::error("stopped before {} and the sources after it", withoutPassword(source));
                return exitStoppedBy(stopSignal());
            }
            try {
                worst = std::max(worst, runSource(source));
            } catch (const std::exception&) {
                worst = std::max(worst, reportException());
            }
        }
        return worst;
    }

private:
    void checkKind(const std::string& source, bool replay) const {
        if (takes_ == Takes::recordings && !replay)
            throw Error("{} is not a recording; for a video, use blobscope track", withoutPassword(source));
        if (replay && flags_.settings.sets(Section::detect)) {
            throw UsageError(
                "{} holds no pictures to detect in; leave out the detection flags, or track its video",
                source);
        }
    }

    // How the recording's tracking settings change; null if it is only replayed.
    std::function<void(TrackSettings&)> trackingChangeFor(const std::string& recording) const {
        const SettingFlags& given = flags_.settings;
        const bool flagged = given.sets(Section::track);
        if (takes_ == Takes::recordings || !(flagged || given.preset())) return nullptr;
        const FeedInfo feed = openFeed(recording, {}, {})->info();
        if (flagged && !feed.hasDetections) {
            throw UsageError(
                "{} holds no detections to track again; leave out the tracking flags, or track its video",
                recording);
        }
        if (!flagged && (!feed.hasDetections || feed.run.settings->track == settings_.track)) return nullptr;
        return [this, &given](TrackSettings& track) {
            track = given.preset() ? settings_.track : given.appliedTo(track);
        };
    }

    int runSource(const std::string& source) {
        const bool replay = recordingAt(source).has_value();
        checkKind(source, replay);
        auto trackAgain = replay ? trackingChangeFor(source) : nullptr;
        ClaimedOutputs claimed = flags_.outputs.claim(source, inputs_);
        SessionOptions options = flags_.sessionWith(claimed);
        options.trackAgain = std::move(trackAgain);
        // The others must not wait for one that may never come.
        options.awaitsSource = flags_.sources.size() == 1;

        ProgressLine progress(options.frameLimit);
        Session session(device_, settings_, std::move(options));
        session.open(source);
        // The driver starts while the source opens: each takes a while.
        if (!replay && !device_) {
            device_ = std::make_shared<Device>(chooseDevice(flags_.device.value_or("")));
            session.setDevice(device_);
        }
        while (!session.waitUntilFinished(std::chrono::milliseconds(100)) && !interrupted()) {
            progress.show(session.status());
        }
        RunReport report{.device = replay ? "" : device_->info().name, .failed = !session.finish()};
        report.status = session.status();
        report.cutShort = hasEndAhead(report.status, flags_.session);
        progress.finish(report.status);
        if (report.status.deviceLost) device_.reset();
        if (report.cutShort) {
            spdlog::warn("{} was stopped before its end, after {} frames", report.status.source.name,
                         report.status.frames);
        }
        if (claimed.stats) writeStats(report, *claimed.stats);
        return report.exitStatus();
    }

    const RunFlags& flags_;
    Takes takes_;
    Settings settings_;
    InputFiles inputs_;
    std::shared_ptr<Device> device_;
};

}  // namespace

Command trackCommand(CLI::App& app) {
    const auto flags = std::make_shared<RunFlags>();
    app.add_option("SOURCE", flags->sources,
                   fmt::format("{}.\nWith several, put {{name}} in each output's path", sourceHelp))
        ->required()
        ->take_all();
    flags->declareRun(app);
    flags->declareDevice(app);
    flags->settings.declare(app);
    return [flags] {
        if (flags->sharing == Sharing::on) throw Error("--sharing on needs the window; track draws nothing");
        return Batch(*flags, Batch::Takes::anySource).run();
    };
}

Command exportCommand(CLI::App& app) {
    const auto flags = std::make_shared<RunFlags>();
    app.add_option("RECORDING", flags->sources,
                   "A .blobs file. With several, put {name} in each output's path")
        ->required()
        ->take_all();
    flags->declareRun(app);
    flags->settings.declare(app, std::array{Section::source, Section::detect, Section::track});
    return [flags] {
        if (flags->outputs.paths().empty() && !flags->settings.sets(Section::output)) {
            throw UsageError("name an output, such as --blobs blobs.csv; see blobscope export --help");
        }
        return Batch(*flags, Batch::Takes::recordings).run();
    };
}

}  // namespace blobscope
