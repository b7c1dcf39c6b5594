// Goal: the number that each key frame would get by decoding the video from its start.
// Method: a packet is a frame, except before the first that decodes, where an edit list hides it, and where
// it is the second field of a frame. Frames that are stored after a key frame but shown before it (an open
// GOP) add to that key frame's number.
#include "media/frame_counter.hpp"

#include <new>

namespace blobscope {
namespace {

bool reordersFrames(AVCodecID codec) {
    return codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC || codec == AV_CODEC_ID_MPEG1VIDEO ||
           codec == AV_CODEC_ID_MPEG2VIDEO || codec == AV_CODEC_ID_MPEG4;
}

// Others have packets that give no frame.
bool isCountable(AVCodecID codec) {
    const AVCodecDescriptor* descriptor = avcodec_descriptor_get(codec);
    return reordersFrames(codec) || codec == AV_CODEC_ID_VP9 || codec == AV_CODEC_ID_AV1 ||
           codec == AV_CODEC_ID_FFV1 || (descriptor && (descriptor->props & AV_CODEC_PROP_INTRA_ONLY) != 0);
}

// MPEG-4 part 2 fills the place of a dropped frame with a few bytes. They decode to nothing, unless the
// packet before them held two frames.
bool isPlaceholder(const AVPacket& packet, AVCodecID codec) {
    return codec == AV_CODEC_ID_MPEG4 && packet.size <= 8;
}

}  // namespace

FrameCounter::FrameCounter(const AVCodecParameters& parameters, std::int64_t firstStamp)
    : codec_(avcodec_alloc_context3(nullptr)),
      firstStamp_(firstStamp),
      exact_(isCountable(parameters.codec_id)) {
    if (!codec_) throw std::bad_alloc();
    av::check(avcodec_parameters_to_context(codec_.get(), &parameters), "cannot count frames");
    if (reordersFrames(parameters.codec_id)) parser_.reset(av_parser_init(parameters.codec_id));
    if (parser_) parser_->flags |= PARSER_FLAG_COMPLETE_FRAMES;
}

FrameCounter::Header FrameCounter::parse(const AVPacket& packet) {
    if (!parser_) return {};
    std::uint8_t* frame = nullptr;
    int size = 0;
    av_parser_parse2(parser_.get(), codec_.get(), &frame, &size, packet.data, packet.size, packet.pts,
                     packet.dts, packet.pos);
    return {.field = codec_->codec_id == AV_CODEC_ID_H264 &&
                     (parser_->picture_structure == AV_PICTURE_STRUCTURE_TOP_FIELD ||
                      parser_->picture_structure == AV_PICTURE_STRUCTURE_BOTTOM_FIELD),
            .intra = parser_->pict_type == AV_PICTURE_TYPE_I,
            .bidirectional = parser_->pict_type == AV_PICTURE_TYPE_B,
            .order = parser_->output_picture_number};
}

bool FrameCounter::isShownBeforeKey(const AVPacket& packet, const Header& header) const {
    if (!openKey_) return false;
    if (packet.pts != AV_NOPTS_VALUE && openKey_->pts != AV_NOPTS_VALUE) return packet.pts < openKey_->pts;
    return header.bidirectional && header.order <= openKey_->order;
}

// A video that was cut without encoding starts with frames that need what came before the cut.
bool FrameCounter::precedesFirstFrame(const AVPacket& packet, const Header& header) {
    if (flaggedKeys_ > 1) return false;
    if (packet.pts != AV_NOPTS_VALUE && firstStamp_ != AV_NOPTS_VALUE) return packet.pts < firstStamp_;
    const bool doubtful = flaggedKeys_ == 0 || isShownBeforeKey(packet, header);
    if (doubtful) exact_ = false;  // some decoders show what they can of it
    return doubtful;
}

void FrameCounter::add(const AVPacket& packet) {
    const std::int64_t place = packets_++;
    const Header header = parse(packet);
    const bool secondField = header.field && awaitingSecondField_;
    awaitingSecondField_ = header.field && !secondField;
    if (secondField) return;
    if (isPlaceholder(packet, codec_->codec_id)) {
        exact_ = false;
        return;
    }

    const bool key = (packet.flags & AV_PKT_FLAG_KEY) != 0;
    if (key) ++flaggedKeys_;
    if ((packet.flags & AV_PKT_FLAG_DISCARD) != 0 || precedesFirstFrame(packet, header)) return;

    if (key && header.intra) {
        keys_.push_back({place, frames_, stampOf(packet)});
        openKey_ = {packet.pts, header.order};
    } else if (isShownBeforeKey(packet, header)) {
        ++keys_.back().frame;
    } else {
        openKey_.reset();
    }
    ++frames_;
}

}  // namespace blobscope
