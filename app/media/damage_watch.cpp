// Goal: no hole or cut-off end passes for a whole file, in any container that can show one.
// Method: most demuxers flag the packet or log an error. The others end quietly, so the end is held against
// the stated size or the mark that their format puts there. MPEG-TS shows a hole as a break in its packet
// counters, but so it does where two whole files were joined; the two differ in what follows.
#include "media/damage_watch.hpp"

extern "C" {
#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>
}

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string_view>

#include "core/text.hpp"

namespace blobscope {
namespace {

// Empty where the input cannot go there, as a pipe cannot.
std::string readAt(AVIOContext& input, std::int64_t place, int count) {
    const std::int64_t before = avio_tell(&input);
    if (avio_seek(&input, place, SEEK_SET) < 0) return {};
    std::string bytes(count, '\0');
    bytes.resize(std::max(avio_read(&input, reinterpret_cast<std::uint8_t*>(bytes.data()), count), 0));
    avio_seek(&input, before, SEEK_SET);
    return bytes;
}

// The size that the file's header names, or 0.
std::int64_t statedSize(const AVFormatContext& format) {
    if (const AVDictionaryEntry* entry = av_dict_get(format.metadata, "filesize", nullptr, 0);
        entry && av::isFormat(format, "flv"))
        return std::llround(parseNumber(entry->value).value_or(0));
    if (av::isFormat(format, "avi")) {
        const std::string size = readAt(*format.pb, 4, 4);
        return size.size() == 4 && AV_RL32(size.data()) != UINT32_MAX ? AV_RL32(size.data()) : 0;
    }
    if (av::isFormat(format, "asf")) {
        const std::string head = readAt(*format.pb, 0, 1 << 16);
        const std::size_t properties = head.find("\xA1\xDC\xAB\x8C\x47\xA9\xCF\x11");
        constexpr std::size_t sizeField = 40;
        if (properties != std::string::npos && properties + sizeField + 8 <= head.size())
            return static_cast<std::int64_t>(AV_RL64(&head[properties + sizeField]));
    }
    return 0;
}

// A demuxer may stop short of a trailing index, so an input without a length is read on.
bool isShorterThan(AVIOContext& input, std::int64_t size) {
    if (const std::int64_t length = avio_size(&input); length > 0) return length < size;
    std::array<std::uint8_t, 4096> rest{};
    while (avio_tell(&input) < size) {
        const std::int64_t count = std::min<std::int64_t>(size - avio_tell(&input), std::ssize(rest));
        if (avio_read(&input, rest.data(), static_cast<int>(count)) <= 0) return true;
    }
    return false;
}

bool indexesPast(const AVFormatContext& format, std::int64_t size) {
    return std::ranges::any_of(std::span(format.streams, format.nb_streams), [&](AVStream* stream) {
        const AVIndexEntry* last =
            avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
        return last && last->pos + last->size > size;
    });
}

bool lacksGifTrailer(AVIOContext& input) {
    using namespace std::string_view_literals;
    const std::string tail = readAt(input, std::max<std::int64_t>(avio_tell(&input) - 2, 0), 2);
    return !tail.empty() && tail != "\0;"sv;
}

// The last page of an Ogg file says that it is the last.
bool lacksLastOggPage(AVIOContext& input, std::int64_t size) {
    constexpr int longestPage = 65'307;
    constexpr std::size_t flags = 5;
    constexpr int lastPageFlag = 4;
    const std::string tail = readAt(input, std::max<std::int64_t>(size - longestPage, 0), longestPage);
    const std::size_t page = tail.rfind("OggS");
    return page != std::string::npos &&
           (page + flags >= tail.size() || (tail[page + flags] & lastPageFlag) == 0);
}

}  // namespace

void DamageWatch::notePacket(const AVFormatContext& format, const AVPacket& packet,
                             const av::LogCounts& log) {
    ++packets_;
    lastShown_ = std::max({lastShown_, packet.pts, packet.dts});
    if (packet.pos >= 0) {
        lastPlace_ = packet.pos;
        lastSize_ = packet.size;
    }
    found_ |= log.demuxerErrors > 0;
    if (av::isFormat(format, "mpegts")) return followTransportStream(packet, log);
    found_ |= (packet.flags & AV_PKT_FLAG_CORRUPT) != 0;
}

// A joined file starts with a key frame, and either its counters start from 0 or its clock starts again.
void DamageWatch::followTransportStream(const AVPacket& packet, const av::LogCounts& log) {
    // In packets: how far a flag can lie from its break, and how late the sound's counter can show one.
    constexpr int flagReach = 2;
    constexpr int counterReach = 60;
    if ((packet.flags & AV_PKT_FLAG_KEY) != 0) lastKey_ = packets_;
    if (packet.dts != AV_NOPTS_VALUE) {
        if (std::exchange(lastStamp_, packet.dts) > packet.dts) lastRestart_ = packets_;
    }
    const auto expect = [&](bool broke, std::optional<std::int64_t>& since, std::optional<std::int64_t> sign,
                            int reach) {
        if (broke && !since) since = packets_;
        if (since && sign && *sign >= *since - reach) since.reset();
        found_ |= since && packets_ >= *since + reach;
    };
    expect((packet.flags & AV_PKT_FLAG_CORRUPT) != 0, awaitsKey_, lastKey_, flagReach);
    expect(log.counterJumps > 0, awaitsRestart_, lastRestart_, counterReach);
}

void DamageWatch::noteEnd(const AVFormatContext& format, const AVStream& stream, const av::LogCounts& log) {
    found_ |=
        log.demuxerErrors > 0 || awaitsKey_ || awaitsRestart_ || (format.pb && endsEarly(format, stream));
}

bool DamageWatch::endsEarly(const AVFormatContext& format, const AVStream& stream) const {
    AVIOContext& input = *format.pb;
    const std::int64_t reached = avio_tell(&input);
    const std::int64_t size = avio_size(&input) > 0 ? avio_size(&input) : reached;
    if (av::isFormat(format, "yuv4mpegpipe")) return reached > lastPlace_ + lastSize_;
    if (av::isFormat(format, "gif")) return lacksGifTrailer(input);
    if (av::isFormat(format, "ogg")) return lacksLastOggPage(input, size);
    if (av::isFormat(format, "mov")) return input.seekable != 0 && indexesPast(format, size);
    if (av::isFormat(format, "flv,avi,asf")) return isShorterThan(input, statedSize(format));
    if (av::isFormat(format, "mxf")) return lastShown_ + 1 < stream.duration;
    std::int64_t unit = 0;
    if (av::isFormat(format, "mpegts") && av_opt_get_int(format.priv_data, "ts_packetsize", 0, &unit) >= 0)
        return unit > 0 && size % unit != 0 && (size - lastPlace_) % unit != 0;
    return false;
}

}  // namespace blobscope
