#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "media/ffmpeg.hpp"

namespace blobscope {

// A packet from which decoding can start.
struct KeyPacket {
    std::int64_t packet = 0;  // its place among the packets
    std::int64_t frame = 0;   // the number of the frame that it shows
    std::int64_t stamp = AV_NOPTS_VALUE;
};

// When a packet is shown or, where the container does not tell, when it is decoded.
inline std::int64_t stampOf(const AVPacket& packet) {
    return packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts;
}

// Counts the frames of a video from its packets, without decoding them. One thread at a time.
class FrameCounter {
public:
    // `firstStamp` is that of the first frame that decoding gives, if it has one.
    FrameCounter(const AVCodecParameters& parameters, std::int64_t firstStamp);

    // For each packet, from the first on.
    void add(const AVPacket& packet);

    std::int64_t frames() const { return frames_; }

    // The last one's frame number may still grow, until a frame that is shown after it has been added.
    const std::vector<KeyPacket>& keys() const { return keys_; }

    // False where only decoding can tell which packets give a frame. The counts are then close estimates.
    bool exact() const { return exact_; }

private:
    // What the header of a packet says.
    struct Header {
        bool field = false;  // half a frame
        bool intra = true;
        bool bidirectional = false;
        int order = 0;  // rises in the order of showing, in the codecs that count it
    };

    Header parse(const AVPacket& packet);
    bool precedesFirstFrame(const AVPacket& packet, const Header& header);
    bool isShownBeforeKey(const AVPacket& packet, const Header& header) const;

    av::Handle<AVCodecContext> codec_;
    av::Handle<AVCodecParserContext> parser_;  // none where every packet is a frame, in the order of showing
    std::int64_t firstStamp_;
    std::vector<KeyPacket> keys_;
    std::int64_t packets_ = 0;
    std::int64_t frames_ = 0;
    bool exact_;
    std::int64_t flaggedKeys_ = 0;
    bool awaitingSecondField_ = false;

    // Of the latest key frame, until a frame comes that is shown after it.
    struct OpenKey {
        std::int64_t pts;
        int order;
    };
    std::optional<OpenKey> openKey_;
};

}  // namespace blobscope
