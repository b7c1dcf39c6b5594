#include <spdlog/spdlog.h>

#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "compute/device.hpp"
#include "output/recording_reader.hpp"

namespace blobscope {
namespace {

// Runs sources one after another, with no window. A source that fails does so alone.
class Batch {
public:
    explicit Batch(const RunFlags& flags) : flags_(flags), settings_(flags.settings.settings()) {}

    bool run() {
        flags_.checkUsage();
        bool succeeded = true;
        for (const std::string& source : flags_.sources) {
            if (interrupted())
                throw Error("stopped before {} and the sources after it", withoutPassword(source));
            succeeded &= runSource(source);
        }
        return succeeded;
    }

private:
    bool runSource(const std::string& source) {
        SessionOptions options;
        try {
            options = flags_.sessionFor(source);
        } catch (const Error& error) {
            spdlog::error("{}", error.what());
            return false;
        }
        const bool replay = isRecording(source);
        if (replay && (flags_.settings.sets(Section::detect) || flags_.settings.sets(Section::track))) {
            throw UsageError(
                "{} holds no pictures to detect in; leave out the detection and tracking flags, "
                "or track its video",
                source);
        }

        const ProgressLine progress(options.frameLimit);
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
        const bool succeeded = session.finish();
        const SessionStatus status = session.status();
        progress.finish(status);
        flags_.outputs.forSource(source).writeStats(status, replay ? "" : device_->info().name, false);
        return succeeded;
    }

    const RunFlags& flags_;
    Settings settings_;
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
        return Batch(*flags).run();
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
        for (const std::string& source : flags->sources) {
            if (!isRecording(source)) {
                throw Error("{} is not a recording; for a video, use blobscope track",
                            withoutPassword(source));
            }
        }
        return Batch(*flags).run();
    };
}

}  // namespace blobscope
