#pragma once

#include <memory>

#include "output/frame_writer.hpp"
#include "output/sink.hpp"

namespace blobscope {

// Runs a writer on a thread of its own, behind a queue of bounded size. Frames gather for at most `delay`,
// and are then written and flushed together.
std::unique_ptr<Sink> makeQueuedSink(std::unique_ptr<FrameWriter> writer, Needs needs, Time delay);

}  // namespace blobscope
