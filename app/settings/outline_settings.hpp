#pragma once

#include <optional>

namespace blobscope {

struct OutlineSettings {
    // Pixels that an outline may stray from the border; 0 is exact. The steps of a slanted edge stray by
    // up to the root of 2, so anything less leaves some of them in.
    double simplify = 1.5;
    // A tip is where the outline, followed for `tipLength` pixels both ways, spans less than `tipAngle`.
    std::optional<double> tipLength;  // follows each blob's size if empty
    double tipAngle = 60;             // degrees; 0 finds no tips

    bool operator==(const OutlineSettings&) const = default;
};

}  // namespace blobscope
