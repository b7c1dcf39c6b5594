#pragma once

#include <cstdint>

#include "core/units.hpp"

namespace blobscope {

// A frame's number and time in the run.
struct Stamp {
    std::int64_t frame = 0;
    Time time{};
    std::int64_t skipped = 0;  // frames that a live source delivered since the last one, unseen
    std::int64_t breaks = 0;   // as in FrameResult
};

}  // namespace blobscope
