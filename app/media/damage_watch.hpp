#pragma once

#include <cstdint>
#include <optional>

#include "media/ffmpeg.hpp"

namespace blobscope {

// Looks for holes and cut-off ends in a container that is read in order. One thread at a time.
class DamageWatch {
public:
    // For each packet of one stream. `log` is what FFmpeg logged while reading it.
    void notePacket(const AVFormatContext& format, const AVPacket& packet, const av::LogCounts& log);
    void noteEnd(const AVFormatContext& format, const AVStream& stream, const av::LogCounts& log);

    bool found() const { return found_; }

private:
    void followTransportStream(const AVPacket& packet, const av::LogCounts& log);
    bool endsEarly(const AVFormatContext& format, const AVStream& stream) const;

    bool found_ = false;
    std::int64_t packets_ = 0;
    std::int64_t lastPlace_ = 0;  // of the last packet, in bytes
    std::int64_t lastSize_ = 0;
    std::int64_t lastShown_ = 0;  // the highest stamp

    // MPEG-TS. The optionals are counts of packets.
    std::int64_t lastStamp_ = AV_NOPTS_VALUE;
    std::optional<std::int64_t> lastKey_;
    std::optional<std::int64_t> lastRestart_;
    std::optional<std::int64_t> awaitsKey_;
    std::optional<std::int64_t> awaitsRestart_;
};

}  // namespace blobscope
