#pragma once

namespace blobscope {

struct TrackSettings {
    bool enabled = true;  // off: ids count from 1 within each frame

    bool operator==(const TrackSettings&) const = default;
};

}  // namespace blobscope
