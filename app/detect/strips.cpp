#include "detect/strips.hpp"

#include <fmt/core.h>

namespace blobscope {

// A GPU needs many strips to fill it. A CPU wants few borders, and a strip that stays in its cache.
// The scan in kernels/lanes.cl works in rows of 16 lanes.
Strips::Strips(const Device& device)
    : lanes_(device.info().gpu && device.groupSize() >= 16 ? device.groupSize() : 1),
      rows_(lanes_ > 1 ? 8 : 32) {}

std::string Strips::defines() const {
    return fmt::format("-D LANES={} -D STRIP_ROWS={}", lanes_, rows_);
}

}  // namespace blobscope
