#pragma once

#include <cstdint>
#include <string>

#include "core/frame.hpp"
#include "core/frame_result.hpp"

namespace blobscope {

struct SinkStatus {
    std::string name;          // the file being written, once it is open, or the target
    std::int64_t frames = 0;   // written or sent
    std::int64_t leftOut = 0;  // frames that a slow disk cost a live run; blobs past a protocol's cap
    std::uint64_t bytes = 0;
    Time duration{};
    std::string problem;  // one that the sink lives with, such as a name that does not resolve
};

// Whether a run may wait for a sink that is behind.
enum class Pace {
    unhurried,  // it waits early, so that little is queued
    realtime,   // it waits only when the sink's queue is full
    live        // it never waits, and the frame is left out
};

// Where results go. One thread at a time, but any thread may call status().
class Sink {
public:
    virtual ~Sink() = default;

    virtual Needs needs(const Settings& settings) const = 0;

    // `picture` is empty when a recording is replayed without its video.
    // Throws an Error once the sink has failed for good.
    virtual void push(const Frame& picture, const ResultPtr& result, Pace pace) = 0;

    // Throws an Error if the sink has failed for good. For the time in which frames are held back.
    virtual void check() {}

    // No frames will come for a while: the source is lost or has ended.
    virtual void sourceGone() {}

    // Finishes the output, and throws an Error if it has failed. It may wait for the disk.
    // Called once, also after a failure.
    virtual void close() = 0;

    virtual SinkStatus status() const = 0;
};

}  // namespace blobscope
