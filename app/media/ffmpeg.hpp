#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <atomic>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>

#include "core/units.hpp"

struct SwsContext;
struct SwrContext;

// Handles for FFmpeg's objects, and all that differs between its versions. Private to this folder.
namespace blobscope::av {

struct Free {
    void operator()(AVFrame* frame) const;
    void operator()(AVPacket* packet) const;
    void operator()(AVCodecContext* codec) const;
    void operator()(AVCodecParameters* parameters) const;
    void operator()(AVCodecParserContext* parser) const;
    void operator()(AVIOContext* customIo) const;
    void operator()(SwsContext* scaler) const;
    void operator()(SwrContext* resampler) const;
};

template <typename T>
using Handle = std::unique_ptr<T, Free>;

Handle<AVFrame> newFrame();
Handle<AVPacket> newPacket();
Handle<AVCodecParameters> newParameters(AVCodecID videoCodec);
Handle<AVFrame> newPicture(AVPixelFormat format, Size size);
// Replaces the picture unless it has this format and size.
void reservePicture(Handle<AVFrame>& picture, AVPixelFormat format, Size size);

class Options {
public:
    Options(std::initializer_list<std::pair<const char*, std::string>> entries = {});
    Options(const Options&) = delete;
    Options& operator=(const Options&) = delete;
    ~Options() { av_dict_free(&entries_); }

    void set(const char* key, const std::string& value) { av_dict_set(&entries_, key, value.c_str(), 0); }
    AVDictionary** get() { return &entries_; }

private:
    AVDictionary* entries_ = nullptr;
};

// FFmpeg's messages can hold passwords, so none is shown. Call this before using FFmpeg.
void silenceLog();

// Demuxers report some damage only in the log.
struct LogCounts {
    int demuxerErrors = 0;
    int counterJumps = 0;  // MPEG-TS continuity counters that broke, and did not start again from 0
};

// On this thread, since the last call.
LogCounts takeLogCounts();

// The `opaque` of a decoder's context, for what its threads find.
struct DecoderFindings {
    std::atomic<Size> refusedSize;
    std::atomic<bool>
        concealed;  // it painted over a missing part, which not every version flags in the frame
};

// The last picture that FFmpeg itself found too large on this thread, which only its log tells; else 0x0.
Size takeRefusedSize();

std::string describe(int error);

// Throws an Error that starts with `failure` if the result is negative.
void check(int result, const std::string& failure);

// FFmpeg would take what comes before a colon in a plain name for a protocol.
std::string urlOf(const std::filesystem::path& path);

// A server that names no length ends by hanging up, which FFmpeg would report as a failure.
void takeHangUpForEnd(AVIOContext& download);

inline Time toTime(std::int64_t stamp, AVRational unit) {
    return Time(av_rescale_q(stamp, unit, {1, Time::period::den}));
}

inline std::int64_t toStamp(Time time, AVRational unit) {
    return av_rescale_q(time.count(), {1, Time::period::den}, unit);
}

// `names` are those of demuxers, with commas between them.
bool isFormat(const AVFormatContext& format, const char* names);

bool isKeyFrame(const AVFrame& frame);

enum class FirstField { none, top, bottom };  // none: not interlaced

FirstField firstFieldOf(const AVFrame& frame);
void setFirstField(AVFrame& frame, FirstField first);

// Gives the frame the stream's rotation, unless it has its own.
void inheritDisplayMatrix(const AVStream& stream, AVFrame& frame);

}  // namespace blobscope::av
