#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/frame.hpp"
#include "core/frame_result.hpp"
#include "output/output_claim.hpp"
#include "output/run_info.hpp"

namespace blobscope {

struct FileProgress {
    std::string name;
    std::uint64_t bytes = 0;
};

struct OutputTarget {
    std::shared_ptr<OutputClaim> claim;
    RunInfo run;  // has settings
};

// One file format, which starts in its claim's draft. Its calls may wait for the disk, and throw an Error
// when it fails. One thread at a time.
class FrameWriter {
public:
    explicit FrameWriter(const OutputTarget& target) : claim_(target.claim) {}
    virtual ~FrameWriter() = default;

    // `picture` is empty unless the format asked for pictures.
    virtual void write(const Frame& picture, const ResultPtr& result) = 0;

    // The disk was too slow for the frames from `first` to `last`.
    virtual void leaveOut(std::int64_t /*first*/, std::int64_t /*last*/) {}

    // What was written so far outlives the process.
    virtual void flush() = 0;

    // The file takes its name. Called once, before finish().
    virtual void commit() { claim_->commit(); }

    // Not called after a failure.
    virtual void finish() = 0;

    virtual FileProgress progress() const = 0;

protected:
    OutputClaim& claim() const { return *claim_; }

private:
    std::shared_ptr<OutputClaim> claim_;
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
// Claims a dated name in the settings' recording folder. Its frames and time count from 0.
std::unique_ptr<FrameWriter> openDatedRecording(const RunInfo& run);

}  // namespace blobscope
