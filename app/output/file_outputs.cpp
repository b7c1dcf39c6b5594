#include "output/file_outputs.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "core/files.hpp"
#include "output/paths.hpp"
#include "output/queued_sink.hpp"
#include "settings/settings.hpp"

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
    explicit Discarder(std::string name) : name_(std::move(name)) {}
    void write(const FrameResult& /*result*/) override {}
    void flush() override {}
    void finish() override {}
    FileProgress progress() const override { return {name_}; }

private:
    std::string name_;
};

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

void checkOutputPath(const std::string& path, bool overwrite, const std::vector<std::string>& inputs) {
    if (isNullDevice(path)) return;
    std::error_code ignored;
    const auto status = std::filesystem::symlink_status(path, ignored);
    if ((exists(status) || isStandardOutput(path)) &&
        std::ranges::any_of(inputs, [&](const std::string& input) { return isSameFile(path, input); })) {
        throw Error("{} is an input, which is never replaced; choose another name for the output", path);
    }
    if (!overwrite && !isStream(path) && exists(status) && !is_directory(status))
        throw writeError(path, EEXIST);
    if (const int cause = obstacleToWriting(path)) throw writeError(path, cause);
}

std::unique_ptr<Sink> openFileOutput(Content content, const std::string& path, bool overwrite,
                                     const RunInfo& run) {
    const FileFormat& format = formatFor(content, path);
    checkOutputPath(path, overwrite, {run.source});
    OutputTarget target{path, overwrite, run};
    if (!run.settings) target.run.settings = std::make_shared<const Settings>();
    const Needs needs{.points = content == Content::points || content == Content::recording,
                      .outlines = content == Content::outlines || content == Content::recording};
    const bool discarded = !format.streams && isNullDevice(path);
    return makeQueuedSink(discarded ? std::make_unique<Discarder>(path) : format.open(target), needs,
                          isStream(path) && !isNullDevice(path) ? Time() : fileDelay);
}

std::filesystem::path freshOutputPath(const std::filesystem::path& folder, const std::string& ending) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    localtime_r(&now, &local);
    const std::string stem = fmt::format("blobscope-{:%Y-%m-%d-%H%M%S}", local);
    std::filesystem::path path = folder / (stem + ending);
    std::error_code ignored;
    for (int copy = 2; exists(symlink_status(path, ignored)); ++copy) {
        path = folder / fmt::format("{}-{}{}", stem, copy, ending);
    }
    return path;
}

}  // namespace blobscope
