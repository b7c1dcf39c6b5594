#pragma once

#include <stop_token>
#include <string>

#include "media/descriptor.hpp"
#include "media/ffmpeg.hpp"

namespace blobscope {

// Feeds FFmpeg from standard input ("-") or a named pipe. Its own reader cannot be stopped while it waits.
class PipeReader {
public:
    PipeReader(const std::string& address, std::stop_token stop);

    AVIOContext* io() const { return io_.get(); }

private:
    int read(std::uint8_t* bytes, int size) const;

    Descriptor input_;
    std::stop_token stop_;
    av::Handle<AVIOContext> io_;
};

}  // namespace blobscope
