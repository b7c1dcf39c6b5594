#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "media/source.hpp"
#include "output/sink.hpp"

namespace blobscope {

enum class SourceState {
    none,
    opening,
    preparing,  // compiling kernels or learning the background
    running,
    waiting,  // for a camera or stream to come back
    ended,
    failed
};

struct SessionStatus {
    SourceState state = SourceState::none;
    std::string detail;   // what is being prepared or waited for, or why it failed
    std::string address;  // as given to open(), so it may hold a password
    SourceInfo source;
    bool replay = false;          // the source is a recording, so detection settings have no effect
    std::int64_t firstFrame = 0;  // where the timeline starts; not 0 in a later part of a recording
    bool paused = false;
    bool loop = false;
    double speed = 1;
    bool finished = false;  // the frame limit is reached or, unless interactive, the source is over
    bool deviceLost = false;
    bool outputsBegan = false;  // they have had a frame, so any old files are replaced

    std::int64_t frames = 0;
    std::int64_t dropped = 0;
    std::int64_t sourceFrame = 0;  // the place on the timeline
    Time sourceTime{};
    double framesPerSecond = 0;
    double latencyMedianMs = 0;  // over the whole run
    double latency99Ms = 0;

    std::optional<SinkStatus> recording;
    SinkStatus network;
    std::int64_t malformedPackets = 0;
};

// Something to tell the user once.
struct Notice {
    enum class Level { info, warning, error };

    Level level = Level::info;
    std::string text;
};

struct TimelineMark {
    enum class Event { merged, lost };

    std::int64_t sourceFrame = 0;
    Event event = Event::merged;
};

}  // namespace blobscope
