#include "media/demuxer.hpp"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "media/exif.hpp"
#include "media/source.hpp"

namespace blobscope {
namespace {

constexpr std::chrono::seconds connectPatience(5);
constexpr std::chrono::seconds downloadPatience(30);

std::span<AVStream*> streamsOf(const AVFormatContext& format) {
    return {format.streams, format.nb_streams};
}

bool comesInSegments(const AVFormatContext& format) {
    return av::isFormat(format, "hls,dash");
}

bool lacksLength(const AVFormatContext& format) {
    return format.pb && !comesInSegments(format) && avio_size(format.pb) <= 0;
}

[[noreturn]] void refuseSecondPass(const Location& location) {
    throw Error("{} holds no video that can be read in one pass; {}", location.name,
                location.kind == Location::Kind::pipe ? "send Matroska, NUT, Y4M or MPEG-TS"
                                                      : "download it first, since its server cannot seek");
}

// FFmpeg also offers an album's cover as video, and draws text files as a terminal would.
bool isFootage(const AVStream& stream) {
    const AVCodecID codec = stream.codecpar->codec_id;
    return (stream.disposition & AV_DISPOSITION_ATTACHED_PIC) == 0 && codec != AV_CODEC_ID_ANSI &&
           codec != AV_CODEC_ID_BINTEXT && codec != AV_CODEC_ID_XBIN && codec != AV_CODEC_ID_IDF;
}

// Whether the server's answer, or the address itself, makes another try pointless.
bool isRefusal(int error, std::string_view url) {
    // A relay says "not found" for as long as its camera is away.
    if (error == AVERROR_HTTP_NOT_FOUND) return toLower(url).starts_with("http");
    return error == AVERROR_HTTP_BAD_REQUEST || error == AVERROR_HTTP_UNAUTHORIZED ||
           error == AVERROR_HTTP_FORBIDDEN || error == AVERROR_HTTP_OTHER_4XX ||
           error == AVERROR_PROTOCOL_NOT_FOUND || error == AVERROR(EINVAL);
}

}  // namespace

void checkRefusedSize() {
    if (const Size size = av::takeRefusedSize(); size.area() > 0) checkPictureSize(size);
}

Location locateFile(const std::filesystem::path& path) {
    return {.kind = Location::Kind::file, .address = path, .name = path};
}

Demuxer::Demuxer(Location location, std::stop_token stop)
    : Demuxer(std::move(location), std::move(stop), nullptr) {}

std::unique_ptr<Demuxer> Demuxer::reopen() const {
    return std::unique_ptr<Demuxer>(new Demuxer(location_, stop_, stream_));
}

Demuxer::Demuxer(Location location, std::stop_token stop, const AVStream* known)
    : location_(std::move(location)), stop_(std::move(stop)) {
    av::silenceLog();
    av::takeRefusedSize();
    open();
    live_ = isEndless();
    const bool unsized = lacksLength(*format_);
    if (unsized && location_.kind == Location::Kind::network) av::takeHangUpForEnd(*format_->pb);
    if (!seekable()) checkOnePass();
    // Probing would decode an image only to learn its size. But without a length, FFmpeg needs the parser
    // that probing sets up to find where an image ends.
    if ((!holdsImages() || unsized) && !(known && adopt(*known))) probe();
    if (!select(AVMEDIA_TYPE_VIDEO)) {
        if (live_) throw SourceLost("{} sends no video", location_.name);
        throw Error("{} holds no video; choose a video or an image", location_.name);
    }
    if (live_ && unsized) live_ = !arrivesLikeDownload();
}

void Demuxer::open() {
    AVFormatContext* format = avformat_alloc_context();
    if (!format) throw std::bad_alloc();
    format_.reset(format);
    format->interrupt_callback = {
        [](void* self) { return static_cast<int>(static_cast<Demuxer*>(self)->shouldGiveUp()); }, this};

    // FFmpeg would take a clock that starts again for one that has wrapped, and leap a day ahead.
    format->correct_ts_overflow = 0;

    av::Options options{{"flv_full_metadata", "1"}};  // for the file's stated size
    std::string url;
    if (location_.kind == Location::Kind::network) {
        url = location_.address;
        options.set("rtsp_flags", "prefer_tcp");
        options.set("overrun_nonfatal", "1");
        deadline_ = Clock::now() + connectPatience;
    } else {
        // A playlist or a session description could name a network address.
        options.set("protocol_whitelist", "file");
        options.set("pattern_type", "none");
        if (location_.kind == Location::Kind::file) url = av::urlOf(location_.address);
    }
    if (location_.kind == Location::Kind::pipe) {
        pipe_ = std::make_unique<PipeReader>(location_.address, stop_);
        format->pb = pipe_->io();
    }

    format = format_.release();  // a failure frees it
    if (const int result = avformat_open_input(&format, url.c_str(), nullptr, options.get()); result < 0) {
        refuse(result);
    }
    format_.reset(format);
}

void Demuxer::refuse(int error) const {
    checkRefusedSize();
    const std::string& name = location_.name;
    if (location_.kind == Location::Kind::network) {
        if (shouldGiveUp()) throw SourceLost("{} does not answer", name);
        if (isRefusal(error, location_.address)) {
            throw Error("cannot open {}: {}; check the address and the login", name, av::describe(error));
        }
        if (error != AVERROR_INVALIDDATA) throw SourceLost("cannot reach {}: {}", name, av::describe(error));
    }
    if (error == AVERROR(EACCES) || error == AVERROR(ENOENT)) {
        throw Error("cannot read {}: {}; check its name and permissions", name, av::describe(error));
    }
    if (pipe_) refuseSecondPass(location_);
    throw Error("{} is not a video or an image, or its header is damaged or cut off; choose another", name);
}

// An MP4 with its index at the end opens well, but by then its frames have gone by.
void Demuxer::checkOnePass() {
    if (!av::isFormat(*format_, "mov")) return;
    for (AVStream* stream : streamsOf(*format_)) {
        const AVIndexEntry* first = avformat_index_get_entry(stream, 0);
        if (first && first->pos < avio_tell(format_->pb) && avio_seek(format_->pb, first->pos, SEEK_SET) < 0)
            refuseSecondPass(location_);
    }
}

bool Demuxer::isEndless() const {
    if (location_.kind != Location::Kind::network) return false;
    const bool timed =
        format_->duration > 0 ||
        std::ranges::any_of(streamsOf(*format_), [](AVStream* stream) { return stream->duration > 0; });
    const bool sized = format_->pb && !comesInSegments(*format_) && avio_size(format_->pb) > 0;
    return !timed && !sized;
}

// Spares a second probe, in the formats whose header tells all that reading packets takes.
bool Demuxer::adopt(const AVStream& known) {
    if (!av::isFormat(*format_, "mov,matroska") || known.index >= std::ssize(streamsOf(*format_)))
        return false;
    AVStream& stream = *format_->streams[known.index];
    stream.start_time = known.start_time;
    return avcodec_parameters_copy(stream.codecpar, known.codecpar) >= 0;
}

void Demuxer::probe() {
    // The rate that FFmpeg assumes for bare pictures would make it wait for several, however slow they are.
    if (live_)
        format_->max_analyze_duration =
            holdsImages() || av::isFormat(*format_, "mpjpeg") ? 1 : AV_TIME_BASE / 4;
    if (location_.kind == Location::Kind::network) deadline_ = Clock::now() + patience();

    // Probing decodes, which must not allocate a picture that is going to be refused.
    std::vector<AVDictionary*> limits(format_->nb_streams);
    for (AVDictionary*& limit : limits) av_dict_set_int(&limit, "max_pixels", maxPictureArea, 0);
    // What it fails to find out shows when the first frame is decoded.
    avformat_find_stream_info(format_.get(), limits.empty() ? nullptr : limits.data());
    for (AVDictionary*& limit : limits) av_dict_free(&limit);
}

bool Demuxer::select(AVMediaType type) {
    const int best = av_find_best_stream(format_.get(), type, -1, -1, nullptr, 0);
    if (best < 0 || !isFootage(*format_->streams[best])) return false;
    stream_ = format_->streams[best];
    for (AVStream* stream : streamsOf(*format_)) {
        stream->discard = stream == stream_ ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    }
    return true;
}

bool Demuxer::selectSound() {
    return select(AVMEDIA_TYPE_AUDIO);
}

Clock::duration Demuxer::patience() const {
    if (!live_ || comesInSegments(*format_)) return downloadPatience;
    return streamPatience_.limit(stream_ ? frameRate() : SourceInfo().frameRate);
}

bool Demuxer::shouldGiveUp() const {
    return stop_.stop_requested() || Clock::now() > deadline_;
}

// Keeps the packets that it reads for read().
bool Demuxer::arrivesLikeDownload() {
    if (!location_.address.starts_with("http") || av::isFormat(*format_, "mpjpeg")) return false;
    DownloadCheck check(location_.namesFile);
    DownloadCheck::Verdict verdict = DownloadCheck::Verdict::undecided;
    for (Time stamp{}; verdict == DownloadCheck::Verdict::undecided;) {
        av::Handle<AVPacket> packet = av::newPacket();
        const Clock::time_point start = Clock::now();
        if (const int result = fetch(*packet); result < 0) return result == AVERROR_EOF;
        stamp = packet->dts != AV_NOPTS_VALUE ? av::toTime(packet->dts, stream_->time_base)
                                              : stamp + fromSeconds(1 / frameRate());
        const Clock::time_point now = Clock::now();
        verdict = check.add({now, now - start, stamp, static_cast<std::size_t>(packet->size)});
        readAhead_.push_back(std::move(packet));
    }
    return verdict == DownloadCheck::Verdict::download;
}

int Demuxer::fetch(AVPacket& packet) {
    const Clock::time_point start = Clock::now();
    if (location_.kind == Location::Kind::network) deadline_ = start + patience();
    av::takeLogCounts();
    int result = 0;
    do {
        av_packet_unref(&packet);
        result = stop_.stop_requested() ? AVERROR_EXIT : av_read_frame(format_.get(), &packet);
    } while (result >= 0 && (packet.stream_index != stream_->index || packet.size == 0));
    streamPatience_.noteWait(Clock::now() - start);

    if (result == AVERROR_EOF && format_->pb && format_->pb->error < 0) result = format_->pb->error;
    if (result < 0 && shouldGiveUp()) result = AVERROR_EXIT;
    if (result >= 0) damageWatch_.notePacket(*format_, packet, av::takeLogCounts());
    if (result == AVERROR_EOF) damageWatch_.noteEnd(*format_, *stream_, av::takeLogCounts());
    if (result == AVERROR_EXIT) {
        damage_ = "it has stopped sending";
    } else if (result < 0 && result != AVERROR_EOF && result != AVERROR_INVALIDDATA) {
        damage_ = av::describe(result);
    } else if (result == AVERROR_INVALIDDATA || damageWatch_.found()) {
        damage_ = "part of it is missing";
    }
    return result;
}

bool Demuxer::read(AVPacket& packet) {
    if (!readAhead_.empty()) {
        av_packet_unref(&packet);
        av_packet_move_ref(&packet, readAhead_.front().get());
        readAhead_.pop_front();
    } else if (fetch(packet) < 0) {
        return false;
    }
    exifOrientation_ = exifOrientation(stream_->codecpar->codec_id, packet);
    return true;
}

void Demuxer::tag(AVFrame& picture) const {
    av::inheritDisplayMatrix(*stream_, picture);
    if (exifOrientation_) setOrientation(picture, *exifOrientation_);
    picture.sample_aspect_ratio = av_guess_sample_aspect_ratio(format_.get(), stream_, &picture);
    const AVFieldOrder order = stream_->codecpar->field_order;
    if (av::firstFieldOf(picture) != av::FirstField::none) return;
    if (order == AV_FIELD_TT || order == AV_FIELD_TB) av::setFirstField(picture, av::FirstField::top);
    if (order == AV_FIELD_BB || order == AV_FIELD_BT) av::setFirstField(picture, av::FirstField::bottom);
}

bool Demuxer::seek(std::int64_t stamp) {
    if (location_.kind == Location::Kind::network) deadline_ = Clock::now() + patience();
    damageWatch_ = {};
    return av_seek_frame(format_.get(), stream_->index, stamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

bool Demuxer::seekable() const {
    if (location_.kind != Location::Kind::network) return location_.kind == Location::Kind::file;
    return !live_ && format_->pb && (format_->pb->seekable & AVIO_SEEKABLE_NORMAL) != 0;
}

bool Demuxer::holdsImages() const {
    const std::string_view name = format_->iformat->name;
    return name == "image2" || name.ends_with("_pipe");
}

double Demuxer::frameRate() const {
    // The average comes first: the other rate counts the fields of interlaced video.
    for (const AVRational rate : {stream_->avg_frame_rate, stream_->r_frame_rate}) {
        if (rate.num > 0 && rate.den > 0) return av_q2d(rate);
    }
    return SourceInfo().frameRate;
}

Time Demuxer::startTime() const {
    return stream_->start_time == AV_NOPTS_VALUE ? Time(0)
                                                 : av::toTime(stream_->start_time, stream_->time_base);
}

std::optional<Time> Demuxer::duration() const {
    if (live_ || holdsImages() || format_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE)
        return {};
    if (stream_->duration > 0) return av::toTime(stream_->duration, stream_->time_base);
    if (format_->duration > 0) return av::toTime(format_->duration, {1, AV_TIME_BASE});
    return {};
}

}  // namespace blobscope
