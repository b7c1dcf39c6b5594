#pragma once

#include <array>
#include <cstdint>

// The inner loops of converting a picture. Deep samples are 16 bits wide, in this machine's byte order.
namespace blobscope {

// How one channel's values lie in a row.
struct Samples {
    int step = 1;   // samples from one value to the next
    int depth = 8;  // bits in use
    int shift = 0;  // unused bits below them
    bool limitedRange = false;

    bool deep() const { return depth > 8; }
};

// Where each channel starts in a row: Y Cb Cr, or R G B.
using ChannelRows = std::array<const std::uint8_t*, 3>;

// Full-range luma, 16 bits wide for deep samples and else 8.
void lumaFromYuv(const ChannelRows& rows, Samples samples, int count, std::uint8_t* luma);
void lumaFromRgb(const ChannelRows& rows, Samples samples, int count, std::uint8_t* luma);

// Full-range Cb Cr pairs of 8 bits.
void chromaFromYuv(const ChannelRows& rows, Samples samples, int count, std::uint8_t* pairs);
void chromaFromRgb(const ChannelRows& rows, Samples samples, int count, std::uint8_t* pairs);

}  // namespace blobscope
