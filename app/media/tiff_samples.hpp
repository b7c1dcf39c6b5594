#pragma once

#include <span>
#include <vector>

#include "media/tiff_file.hpp"

namespace blobscope {

// The values of a grey or RGB page, whatever their width and however they are stored.
class TiffSamples {
public:
    // `follower` is as in TiffPage.
    TiffSamples(const TiffFile& file, std::uint64_t follower);

    // One sample of each pixel in row `y`. It lasts until the next call.
    std::span<const float> row(int y, int sample);

private:
    void readStrips(const TiffFile& file, int plane);
    void readTiles(const TiffFile& file, int plane);
    void readFollower(const TiffFile& file, std::uint64_t follower);
    std::uint8_t* bytesOf(int y, int plane) const;

    TiffFormat format_;
    bool planar_;
    std::size_t rowBytes_;
    std::unique_ptr<std::uint8_t[]> bytes_;  // NOLINT(*-avoid-c-arrays): a vector would first zero them
    std::vector<float> row_;
};

}  // namespace blobscope
