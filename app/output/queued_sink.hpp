#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "output/frame_writer.hpp"
#include "output/sink.hpp"
#include "output/start_gate.hpp"

namespace blobscope {

// What a format asks of the queue in front of it.
struct QueuePlan {
    std::function<Needs(const Settings&)> needs;
    bool pictures = false;
    Time delay{};  // frames gather for at most this long, and are then written and flushed together
    // The queue is full at either.
    std::size_t mostBytes = 64 << 20;
    std::size_t mostFrames = 1024;
    std::optional<std::string> stream;  // the path, if the output is one
};

// Runs a writer from its opening to its end on a thread of its own, behind a queue. The file is committed
// once its first frame has passed the gate, or at once if there is no gate.
std::unique_ptr<Sink> makeQueuedSink(std::function<std::unique_ptr<FrameWriter>()> open, QueuePlan plan,
                                     std::shared_ptr<StartGate> gate);

// Starts an output once its source is known to work. Call it once; it does not wait for the disk.
using SinkOpener = std::function<std::unique_ptr<Sink>(const RunInfo&, const std::shared_ptr<StartGate>&)>;

SinkOpener queuedSinkOpener(std::shared_ptr<OutputClaim> claim,
                            std::unique_ptr<FrameWriter> (*open)(const OutputTarget&), QueuePlan plan);

}  // namespace blobscope
