#pragma once

namespace blobscope {

struct OutlineSettings {
    double simplify = 1;  // pixels that an outline may stray from the border; 0 is exact

    bool operator==(const OutlineSettings&) const = default;
};

}  // namespace blobscope
