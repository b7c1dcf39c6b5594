#include "output/recording_format.hpp"

#include <libdeflate.h>

#include <array>
#include <cmath>

namespace blobscope {
namespace {

// SQLite gives back 0 for both -0 and NaN.
double asStored(double value) {
    return std::isnan(value) ? 0 : value + 0.0;
}

template <typename... Values>
std::uint32_t extendChecksum(std::uint32_t checksum, Values... values) {
    const std::array numbers{asStored(static_cast<double>(values))...};
    return libdeflate_crc32(checksum, numbers.data(), sizeof numbers);
}

}  // namespace

std::uint32_t checksumOfRows(const FrameResult& result) {
    std::uint32_t checksum = extendChecksum(0, result.frame, result.time.count(), result.sourceFrame,
                                            result.sourceTime.count(), result.size.width, result.size.height);
    for (const Track& track : result.tracks) {
        checksum =
            extendChecksum(checksum, track.id, track.center.x, track.center.y, track.area, track.box.left,
                           track.box.top, track.box.width, track.box.height, track.ellipse.angle,
                           track.ellipse.major, track.ellipse.minor, track.velocity.x, track.velocity.y,
                           track.age.count(), static_cast<int>(track.state), track.heading, track.meanLuma);
    }
    return checksum;
}

}  // namespace blobscope
