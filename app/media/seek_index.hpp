#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "media/demuxer.hpp"
#include "media/frame_counter.hpp"

namespace blobscope {

// A key frame whose number is known, so that frames can be counted from it.
struct Landmark {
    std::int64_t index = 0;
    std::int64_t stamp = 0;
    Time time{};
};

// The landmarks of a video. They come from frames that were decoded, which is right for every file, and
// from counting packets ahead of those, for as long as that is exact.
class SeekIndex {
public:
    // For each frame that is decoded.
    void learn(const AVFrame& frame, std::int64_t index, Time time);

    // Looks for landmarks up to this frame, without decoding.
    void scanTo(std::int64_t index, const Demuxer& video);

    // The last landmark at or before this frame.
    std::optional<Landmark> before(std::int64_t index) const;

    std::int64_t firstStamp() const { return firstStamp_; }

private:
    struct Scan {
        std::unique_ptr<Demuxer> demuxer;
        FrameCounter counter;
        std::size_t keysTaken = 0;
        std::int64_t latestStamp = AV_NOPTS_VALUE;
    };

    void add(const Landmark& landmark);
    bool count(Scan& scan, const AVPacket& packet);

    std::vector<Landmark> landmarks_;
    std::int64_t firstStamp_ = AV_NOPTS_VALUE;
    std::int64_t learned_ = 0;                     // frames
    std::int64_t latestLearned_ = AV_NOPTS_VALUE;  // stamp
    bool stampsRepeat_ = false;

    std::unique_ptr<Scan> scan_;
    bool scanEnded_ = false;
};

}  // namespace blobscope
