#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/frame_result.hpp"
#include "output/file_outputs.hpp"

namespace blobscope {

struct FileProgress {
    std::string name;
    std::uint64_t bytes = 0;
};

// One file format. Its calls may wait for the disk, and throw an Error when it fails. One thread at a time.
class FrameWriter {
public:
    virtual ~FrameWriter() = default;

    virtual void write(const FrameResult& result) = 0;

    // The disk was too slow for the frames from `first` to `last`.
    virtual void leaveOut(std::int64_t /*first*/, std::int64_t /*last*/) {}

    // What was written so far outlives the process.
    virtual void flush() = 0;

    // Not called after a failure.
    virtual void finish() = 0;

    virtual FileProgress progress() const = 0;
};

struct OutputTarget {
    std::string path;
    bool overwrite = false;
    RunInfo run;  // has settings
};

std::unique_ptr<FrameWriter> openPointsCsv(const OutputTarget& target);
std::unique_ptr<FrameWriter> openPointsNpz(const OutputTarget& target);
std::unique_ptr<FrameWriter> openPointsPly(const OutputTarget& target);
std::unique_ptr<FrameWriter> openBlobsCsv(const OutputTarget& target);
std::unique_ptr<FrameWriter> openBlobsJsonLines(const OutputTarget& target);
std::unique_ptr<FrameWriter> openBlobsMot(const OutputTarget& target);
std::unique_ptr<FrameWriter> openOutlinesJsonLines(const OutputTarget& target);
std::unique_ptr<FrameWriter> openOutlinesSvg(const OutputTarget& target);
std::unique_ptr<FrameWriter> openRecording(const OutputTarget& target);

}  // namespace blobscope
