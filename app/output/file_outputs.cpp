#include "output/file_outputs.hpp"

#include <array>

#include "core/files.hpp"
#include "output/paths.hpp"
#include "output/recording_parts.hpp"

namespace blobscope {
namespace {

struct FileFormat {
    Content content;
    std::string_view ending;
    std::unique_ptr<FrameWriter> (*open)(const OutputTarget&);
    bool streams = true;  // it never goes back in its file
};

// A content's first format is the one for a stream without an ending.
constexpr std::array<FileFormat, 9> fileFormats{{
    {Content::points, ".csv", openPointsCsv},
    {Content::points, ".npz", openPointsNpz, false},
    {Content::points, ".ply", openPointsPly, false},
    {Content::blobs, ".csv", openBlobsCsv},
    {Content::blobs, ".jsonl", openBlobsJsonLines},
    {Content::blobs, ".txt", openBlobsMot},
    {Content::outlines, ".jsonl", openOutlinesJsonLines},
    {Content::outlines, ".svg", openOutlinesSvg},
    {Content::recording, ".blobs", openRecording, false},
}};

// In the order of Content.
constexpr std::array<std::string_view, 4> contentFlags{"--points", "--blobs", "--outlines", "--record"};

// Gathering frames saves wake-ups and system calls. A stream's reader gets each at once.
constexpr Time fileDelay = std::chrono::milliseconds(100);

class Discarder final : public FrameWriter {
public:
    using FrameWriter::FrameWriter;
    void write(const Frame& /*picture*/, const ResultPtr& /*result*/) override {}
    void flush() override {}
    void finish() override {}
    FileProgress progress() const override { return {claim().name()}; }
};

std::unique_ptr<FrameWriter> openDiscarder(const OutputTarget& target) {
    return std::make_unique<Discarder>(target);
}

QueuePlan queueFor(Content content, Time delay) {
    const Needs needs{.points = content == Content::points || content == Content::recording,
                      .outlines = content == Content::outlines || content == Content::recording,
                      .detections = content == Content::recording};
    return {.needs = [needs](const Settings& /*settings*/) { return needs; }, .delay = delay};
}

const FileFormat& formatFor(Content content, const std::string& path) {
    const std::string_view flag = contentFlags[static_cast<std::size_t>(content)];
    const FileFormat* chosen = nullptr;
    std::string endings;
    for (const FileFormat& format : fileFormats) {
        if (format.content != content) continue;
        if (format.ending == endingOf(path) || (!chosen && isStream(path))) chosen = &format;
        endings += fmt::format("{}{}", endings.empty() ? "" : " or ", format.ending);
    }
    if (!chosen)
        throw UsageError("{} cannot tell the format of '{}'; end the name in {}", flag, path, endings);
    if (!chosen->streams && isStream(path) && !isNullDevice(path)) {
        throw UsageError("{} cannot write {} to a pipe or a device; name a file", flag, chosen->ending);
    }
    return *chosen;
}

}  // namespace

void checkOutputFormat(Content content, const std::string& path) {
    formatFor(content, path);
}

SinkOpener claimFileOutput(Content content, const std::string& path, bool overwrite,
                           const InputFiles& inputs) {
    const FileFormat& format = formatFor(content, path);
    auto claim = std::make_shared<OutputClaim>(path, overwrite, inputs);
    const bool discarded = !format.streams && claim->isStream();
    if (content == Content::recording && !discarded) checkLaterParts(path, overwrite, inputs);
    const Time delay = claim->isStream() && !isNullDevice(path) ? Time() : fileDelay;
    return queuedSinkOpener(std::move(claim), discarded ? openDiscarder : format.open,
                            queueFor(content, delay));
}

std::unique_ptr<Sink> startDatedRecording(const RunInfo& run) {
    return makeQueuedSink([run] { return openDatedRecording(run); }, queueFor(Content::recording, fileDelay),
                          nullptr);
}

}  // namespace blobscope
