#include "cli/run_report.hpp"

#include <nlohmann/json.hpp>

#include "cli/exit_status.hpp"
#include "cli/signals.hpp"
#include "media/camera.hpp"
#include "output/output_file.hpp"

namespace blobscope {
namespace {

void commitJson(const nlohmann::ordered_json& json, OutputClaim& claim) {
    OutputFile file(claim);
    file.write(json.dump(2) + '\n');
    file.close();
    claim.commit();
}

}  // namespace

int RunReport::exitStatus() const {
    if (cutShort && interrupted()) return exitStoppedBy(stopSignal());
    return failed ? exitFailed : exitDone;
}

bool hasEndAhead(const SessionStatus& status, const SessionOptions& options) {
    // Ctrl-C also stops the program before the pipe, and that looks like the end.
    if (status.address == "-" && interrupted()) return true;
    if (status.state == SourceState::ended || status.state == SourceState::failed) return false;
    if (status.source.live || status.state == SourceState::waiting || isCamera(status.address)) return false;
    const bool endless = status.address == "demo" || (status.loop && status.source.seekable);
    const FrameRange whole;
    return !endless || options.frameLimit || options.range.to != whole.to ||
           options.range.lastFrame != whole.lastFrame;
}

void withdrawOldStats(OutputClaim& claim) {
    if (claim.wouldReplace()) commitJson({{"complete", false}}, claim);
}

void writeStats(const RunReport& report, OutputClaim& claim) {
    const SessionStatus& status = report.status;
    // A run that never began leaves nothing in the way of the next try.
    if (!report.mayCommit(claim) || (report.failed && !status.outputsBegan)) return;
    const nlohmann::ordered_json stats{
        {"frames", status.frames},
        {"dropped", status.dropped},
        {"device", report.device},
        {"sharing", report.sharing},
        {"latency_ms", {{"p50", status.latencyMedianMs}, {"p99", status.latency99Ms}}},
        {"blobs_not_sent", status.network.leftOut},
        {"malformed_packets", status.malformedPackets},
        {"complete", !report.failed && !report.cutShort},
        {"interrupted", report.cutShort},
        {"exit_status", report.exitStatus()}};
    commitJson(stats, claim);
}

}  // namespace blobscope
