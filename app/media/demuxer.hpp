#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "media/damage_watch.hpp"
#include "media/ffmpeg.hpp"
#include "media/orientation.hpp"
#include "media/pipe_reader.hpp"
#include "media/stream_pace.hpp"

namespace blobscope {

// Where a video's bytes come from.
struct Location {
    enum class Kind { file, pipe, network };

    Kind kind = Kind::file;
    std::string address;     // a path, "-" or a URL
    std::string name;        // for messages
    bool namesFile = false;  // a URL that ends like a video or an image file
};

Location locateFile(const std::filesystem::path& path);

// When a video gives no picture at all: throws the Error for the size limit, if that was the cause.
void checkRefusedSize();

// The packets of the main video, or the main sound, of a container. One thread at a time.
class Demuxer {
public:
    // Throws an Error if there is no video, and SourceLost if a stream does not answer.
    Demuxer(Location location, std::stop_token stop);

    // Another reader of the same file, at its start.
    std::unique_ptr<Demuxer> reopen() const;

    // Turns to the sound instead. False if there is none.
    bool selectSound();

    // False at the end, after a stop request, and after a failure, which damage() then tells.
    bool read(AVPacket& packet);

    // Adds what the container knows of a picture that was just decoded: rotation, pixel aspect, field order.
    void tag(AVFrame& picture) const;

    // To a place at or before the stamp, where the format allows.
    bool seek(std::int64_t stamp);

    const Location& location() const { return location_; }
    const AVStream& stream() const { return *stream_; }
    bool live() const { return live_; }
    bool seekable() const;
    bool holdsImages() const;
    bool hasTimestamps() const { return (format_->iformat->flags & AVFMT_NOTIMESTAMPS) == 0; }
    double frameRate() const;
    Time startTime() const;
    std::optional<Time> duration() const;

    // What was wrong with the container so far, if anything.
    const std::string& damage() const { return damage_; }

private:
    struct Close {
        void operator()(AVFormatContext* format) const { avformat_close_input(&format); }
    };

    Demuxer(Location location, std::stop_token stop, const AVStream* known);

    void open();
    void checkOnePass();
    bool adopt(const AVStream& known);
    void probe();
    bool select(AVMediaType type);
    bool isEndless() const;
    bool arrivesLikeDownload();
    int fetch(AVPacket& packet);
    Clock::duration patience() const;
    bool shouldGiveUp() const;
    [[noreturn]] void refuse(int error) const;

    Location location_;
    std::stop_token stop_;
    Clock::time_point deadline_ = Clock::time_point::max();
    std::unique_ptr<PipeReader> pipe_;
    std::unique_ptr<AVFormatContext, Close> format_;
    AVStream* stream_ = nullptr;
    bool live_ = false;
    StreamPatience streamPatience_;
    std::deque<av::Handle<AVPacket>> readAhead_;
    std::optional<Orientation> exifOrientation_;  // of the last packet
    DamageWatch damageWatch_;
    std::string damage_;
};

}  // namespace blobscope
