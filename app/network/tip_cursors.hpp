#pragma once

#include <span>
#include <vector>

#include "network/screen_blobs.hpp"

namespace blobscope {

struct TipCursor {
    std::int64_t id = 0;  // from 1, apart from the ids of blobs
    TrackId blob = 0;
    Vec2 position;  // in fractions of the screen
    Vec2 velocity;
    Vec2 blobCenter;
};

// Gives the tips of blobs ids that last from frame to frame. One thread at a time.
class TipCursors {
public:
    // At most maxBlobsSent tips, those of the oldest blobs, in the order of the blobs.
    const std::vector<TipCursor>& update(std::span<const ScreenBlob> blobs, const Calibration& calibration,
                                         double elapsedSeconds);

private:
    std::vector<TipCursor> cursors_;
    std::int64_t lastId_ = 0;
};

}  // namespace blobscope
