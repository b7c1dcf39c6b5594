#pragma once

namespace blobscope {

struct OverlaySettings {
    bool points = true;
    double pointSize = 1;

    bool operator==(const OverlaySettings&) const = default;
};

}  // namespace blobscope
