#pragma once

#include <vector>

#include "core/frame_result.hpp"
#include "output/run_columns.hpp"

// A frame's detections as a recording stores them beside its points; docs/recording.md gives the layout.
namespace blobscope {

// One thread at a time.
class DetectionEncoder {
public:
    // Empty if the result has no detections. The bytes last until the next call.
    Bytes encode(const FrameResult& result);

private:
    NumberPacker numbers_;
    RunColumns runColumns_;
    std::vector<Run> otherRuns_;
};

// Takes any bytes, and throws a StorageError unless they are valid for `result.size`. One thread at a time.
class DetectionDecoder {
public:
    // Fills the detections and `breaks`. The result must have its recorded points.
    void decode(Bytes payload, FrameResult& result);

private:
    NumberUnpacker numbers_;
    RunColumns runColumns_;
    std::vector<Run> storedRuns_;
};

}  // namespace blobscope
