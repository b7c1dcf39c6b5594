#include "media/ffmpeg.hpp"

extern "C" {
#include <libavutil/avstring.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

#include <array>
#include <cstring>
#include <mutex>
#include <new>
#include <span>
#include <string_view>

#include "core/error.hpp"

namespace blobscope::av {
namespace {

thread_local LogCounts logCounts;
thread_local Size refusedSize;

void noteComplaint(void* sender, int level, const char* format, va_list arguments) {
    if (std::string_view(format).starts_with("Picture size %ux%u")) {
        const Size size{va_arg(arguments, int), va_arg(arguments, int)};
        if (size.width > 0 && size.height > 0) refusedSize = size;
    }
    const AVClass* kind = sender ? *static_cast<const AVClass**>(sender) : nullptr;
    if (level <= AV_LOG_ERROR && kind == avformat_get_class()) ++logCounts.demuxerErrors;
    if (kind == avcodec_get_class() && std::string_view(format).starts_with("concealing ")) {
        auto* findings = static_cast<DecoderFindings*>(static_cast<AVCodecContext*>(sender)->opaque);
        if (findings) findings->concealed = true;
    }
    if (std::string_view(format).starts_with("Continuity check failed for pid %d expected %d got %d")) {
        const std::array numbers{va_arg(arguments, int), va_arg(arguments, int), va_arg(arguments, int)};
        if (numbers.back() != 0) ++logCounts.counterJumps;
    }
}

template <typename T>
Handle<T> allocated(T* object) {
    if (!object) throw std::bad_alloc();
    return Handle<T>(object);
}

std::span<const std::uint8_t> displayMatrixOf(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData* matrix = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    if (!matrix) return {};
    return {matrix->data, matrix->size};
#else
    std::size_t size = 0;
    const std::uint8_t* matrix = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, &size);
    return {matrix, size};
#endif
}

}  // namespace

void Free::operator()(AVFrame* frame) const {
    av_frame_free(&frame);
}

void Free::operator()(AVPacket* packet) const {
    av_packet_free(&packet);
}

void Free::operator()(AVCodecContext* codec) const {
    avcodec_free_context(&codec);
}

void Free::operator()(AVCodecParameters* parameters) const {
    avcodec_parameters_free(&parameters);
}

void Free::operator()(AVCodecParserContext* parser) const {
    av_parser_close(parser);
}

void Free::operator()(AVIOContext* customIo) const {
    av_free(customIo->buffer);
    avio_context_free(&customIo);
}

void Free::operator()(SwsContext* scaler) const {
    sws_freeContext(scaler);
}

void Free::operator()(SwrContext* resampler) const {
    swr_free(&resampler);
}

Handle<AVFrame> newFrame() {
    return allocated(av_frame_alloc());
}

Handle<AVPacket> newPacket() {
    return allocated(av_packet_alloc());
}

Handle<AVCodecParameters> newParameters(AVCodecID videoCodec) {
    Handle<AVCodecParameters> parameters = allocated(avcodec_parameters_alloc());
    parameters->codec_type = AVMEDIA_TYPE_VIDEO;
    parameters->codec_id = videoCodec;
    return parameters;
}

Handle<AVFrame> newPicture(AVPixelFormat format, Size size) {
    Handle<AVFrame> picture = newFrame();
    picture->format = format;
    picture->width = size.width;
    picture->height = size.height;
    check(av_frame_get_buffer(picture.get(), 0), "cannot hold a picture");
    return picture;
}

void reservePicture(Handle<AVFrame>& picture, AVPixelFormat format, Size size) {
    if (!picture || picture->format != format || Size{picture->width, picture->height} != size)
        picture = newPicture(format, size);
}

Options::Options(std::initializer_list<std::pair<const char*, std::string>> entries) {
    for (const auto& [key, value] : entries) set(key, value);
}

void silenceLog() {
    static std::once_flag once;
    std::call_once(once, [] {
        av_log_set_level(AV_LOG_QUIET);
        av_log_set_callback(noteComplaint);
    });
}

LogCounts takeLogCounts() {
    return std::exchange(logCounts, {});
}

Size takeRefusedSize() {
    return std::exchange(refusedSize, {});
}

std::string describe(int error) {
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    av_strerror(error, text.data(), text.size());
    return text.data();
}

void check(int result, const std::string& failure) {
    if (result < 0) throw Error("{}: {}", failure, describe(result));
}

std::string urlOf(const std::filesystem::path& path) {
    return "file:" + path.string();
}

void takeHangUpForEnd(AVIOContext& download) {
    static const auto readUrl = download.read_packet;  // one function serves every URL
    download.read_packet = [](void* url, std::uint8_t* bytes, int size) {
        const int result = readUrl(url, bytes, size);
        return result == AVERROR(EIO) ? AVERROR_EOF : result;
    };
    if (download.error == AVERROR(EIO)) download.error = 0;
}

bool isFormat(const AVFormatContext& format, const char* names) {
    const std::string_view own = format.iformat->name;
    return av_match_name(std::string(own.substr(0, own.find(','))).c_str(), names) != 0;
}

bool isKeyFrame(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_KEY
    return (frame.flags & AV_FRAME_FLAG_KEY) != 0;
#else
    return frame.key_frame != 0;
#endif
}

FirstField firstFieldOf(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
    if ((frame.flags & AV_FRAME_FLAG_INTERLACED) == 0) return FirstField::none;
    return (frame.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST) != 0 ? FirstField::top : FirstField::bottom;
#else
    if (frame.interlaced_frame == 0) return FirstField::none;
    return frame.top_field_first != 0 ? FirstField::top : FirstField::bottom;
#endif
}

void setFirstField(AVFrame& frame, FirstField first) {
#ifdef AV_FRAME_FLAG_INTERLACED
    frame.flags &= ~(AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST);
    if (first != FirstField::none) frame.flags |= AV_FRAME_FLAG_INTERLACED;
    if (first == FirstField::top) frame.flags |= AV_FRAME_FLAG_TOP_FIELD_FIRST;
#else
    frame.interlaced_frame = static_cast<int>(first != FirstField::none);
    frame.top_field_first = static_cast<int>(first == FirstField::top);
#endif
}

void inheritDisplayMatrix(const AVStream& stream, AVFrame& frame) {
    const std::span<const std::uint8_t> matrix = displayMatrixOf(stream);
    if (matrix.empty() || av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX)) return;
    if (AVFrameSideData* copy = av_frame_new_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX, matrix.size())) {
        std::memcpy(copy->data, matrix.data(), matrix.size());
    }
}

}  // namespace blobscope::av
