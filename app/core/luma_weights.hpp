#pragma once

#include "core/frame.hpp"

namespace blobscope {

// The shares of red and of blue in luma; green has the rest.
struct LumaWeights {
    double red;
    double blue;
};

constexpr LumaWeights lumaWeightsOf(ColorMatrix matrix) {
    if (matrix == ColorMatrix::bt709) return {0.2126, 0.0722};
    if (matrix == ColorMatrix::bt2020) return {0.2627, 0.0593};
    return {0.299, 0.114};
}

}  // namespace blobscope
