#pragma once

#include <vector>

#include "core/frame_result.hpp"
#include "output/run_columns.hpp"

// A frame's points and outlines as a recording stores them; docs/recording.md gives the layout.
namespace blobscope {

// Results last until the next call of the same function. One thread at a time.
class PayloadEncoder {
public:
    Bytes points(const FrameResult& result);
    Bytes outlines(const FrameResult& result);

private:
    NumberPacker points_;
    NumberPacker outlines_;
    std::vector<Run> confirmed_;
    RunColumns runColumns_;
};

// Takes any bytes, and throws a StorageError unless they are valid for `result.size`. One thread at a time.
class PayloadDecoder {
public:
    // Fills `points` and `blobIds`.
    void points(Bytes payload, FrameResult& result);
    void outlines(Bytes payload, FrameResult& result);

private:
    NumberUnpacker numbers_;
    RunColumns runColumns_;
};

}  // namespace blobscope
