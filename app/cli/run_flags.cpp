#include "cli/run_flags.hpp"

#include <cmath>

#include "cli/run_report.hpp"
#include "core/text.hpp"
#include "media/address.hpp"

namespace blobscope {
namespace {

struct Bounds {
    double least;
    double most;
    bool whole;
};

CLI::Option* addNumber(CLI::App& app, const std::string& flag, const std::string& help, Bounds bounds,
                       const std::function<void(double)>& keep) {
    const auto read = [=](const std::string& text) {
        const double number = parseNumber(text).value_or(-1);
        if (number < bounds.least || number > bounds.most || (bounds.whole && number != std::floor(number))) {
            throw UsageError("{} takes a {}number from {} to {}, not '{}'", flag,
                             bounds.whole ? "whole " : "", bounds.least, bounds.most, text);
        }
        keep(number);
    };
    return app.add_option_function<std::string>(flag, read, help);
}

}  // namespace

void RunFlags::declareRun(CLI::App& app) {
    const auto addFrame = [&](const std::string& flag, const std::string& help, double least, auto& target) {
        addNumber(app, flag, help, {least, 1e12, true}, [&](double number) {
            target = std::llround(number);
        })->type_name("N");
    };
    const auto addTime = [&](const std::string& flag, const std::string& help, Time& target) {
        addNumber(app, flag, help, {0, 1e9, false}, [&](double number) {
            target = fromSeconds(number);
        })->type_name("SECONDS");
    };
    addFrame("--frames", "Exit after this many frames", 1, session.frameLimit);
    addFrame("--first-frame", "The first frame that outputs get", 0, session.range.firstFrame);
    addFrame("--last-frame", "The last frame that outputs get", 0, session.range.lastFrame);
    addTime("--from", "The first time that outputs get", session.range.from);
    addTime("--to", "The last time that outputs get", session.range.to);
    app.add_flag("--realtime", session.realtime, "Play a file at its own pace");
    app.add_flag("--loop", session.loop, "Repeat a file");

    const auto addOutput = [&](const std::string& flag, auto& target, const std::string& help) {
        return app.add_option(flag, target, help)
            ->allow_extra_args(false)
            ->type_name("FILE")
            ->group("Outputs");
    };
    addOutput("--points", outputs.points, "Points, as .csv, .npz or .ply; - is CSV on standard output")
        ->take_all();
    addOutput("--blobs", outputs.blobs, "Blobs, as .csv, .jsonl or .txt (MOTChallenge); - is CSV")
        ->take_all();
    addOutput("--outlines", outputs.outlines, "Outlines, as .jsonl or, for one frame, .svg; - is JSON Lines")
        ->take_all();
    addOutput("--record", outputs.recording, "The full recording, as .blobs");
    addOutput("--video", outputs.video, "The picture with its overlay, as .mp4");
    addOutput("--stats", outputs.stats, "Frames, drops, device and latency, as JSON on exit");
    app.add_flag("--overwrite", outputs.overwrite, "Replace outputs that exist")->group("Outputs");
}

void RunFlags::declareDevice(CLI::App& app) {
    app.add_option("--device", device,
                   "cpu, gpu or part of an OpenCL device's name; the default prefers a GPU")
        ->type_name("TEXT");
    const auto choose = [this](const std::string& text) {
        const std::string word = toLower(text);
        if (word != "auto" && word != "on" && word != "off") {
            throw UsageError("--sharing takes auto, on or off, not '{}'", text);
        }
        sharing = word == "on" ? Sharing::on : word == "off" ? Sharing::off : Sharing::automatic;
    };
    app.add_option_function<std::string>(
           "--sharing", choose, "Whether the window shares memory with OpenCL; on fails if it cannot")
        ->type_name("auto|on|off");
}

void RunFlags::checkUsage() const {
    if (session.range.firstFrame > session.range.lastFrame || session.range.from > session.range.to) {
        throw UsageError("the range ends before it starts");
    }
    outputs.checkUsage(sources.empty() ? std::vector<std::string>{""} : sources);
}

InputFiles RunFlags::inputs(const Settings& inForce) const {
    std::vector<std::string> paths{settings.preset().value_or(""), inForce.detect.backgroundFile};
    for (const std::string& address : sources) paths.push_back(localPath(address).value_or(address));
    return InputFiles(paths);
}

SessionOptions RunFlags::sessionWith(ClaimedOutputs& claimed) const {
    SessionOptions options = session;
    options.recording = std::move(claimed.recording);
    options.outputs = std::move(claimed.files);
    if (claimed.stats) options.beforeReplacing = [stats = claimed.stats] { withdrawOldStats(*stats); };
    return options;
}

}  // namespace blobscope
