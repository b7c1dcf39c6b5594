#include "media/tiff_samples.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>

#include "core/frame.hpp"

namespace blobscope {
namespace {

template <typename Stored>
void widen(const std::uint8_t* bytes, int first, int step, std::span<float> row) {
    const Stored* values = reinterpret_cast<const Stored*>(bytes) + first;
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = static_cast<float>(values[x * step]);
}

template <typename Natural>
void widenWhole(bool isSigned, const std::uint8_t* bytes, int first, int step, std::span<float> row) {
    (isSigned ? widen<std::make_signed_t<Natural>> : widen<Natural>)(bytes, first, step, row);
}

// Values follow one another without regard to bytes, the highest bit first.
void unpackBits(const std::uint8_t* bytes, std::size_t first, int step, int bits, std::span<float> row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
        const std::size_t start = (first + x * step) * bits;
        const std::size_t end = start + bits;
        std::uint32_t window = 0;
        for (std::size_t byte = start / 8; byte < (end + 7) / 8; ++byte) window = window << 8 | bytes[byte];
        row[x] = static_cast<float>(window >> (7 - (end - 1) % 8) & ((1U << bits) - 1));
    }
}

float fromHalfFloat(float stored) {
    const auto bits = static_cast<int>(stored);
    const int exponent = bits >> 10 & 31;
    const auto fraction = static_cast<float>(bits & 1023);
    if (exponent == 31) return NAN;
    const float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
    return (bits & 0x8000) != 0 ? -size : size;
}

}  // namespace

TiffSamples::TiffSamples(const TiffFile& file, std::uint64_t follower)
    : format_(file.format()),
      planar_(file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
      rowBytes_(TIFFScanlineSize(file.get())) {
    checkPictureSize(format_.size);
    const int bits = format_.bits;
    const bool whole = bits == 16 || bits == 32 || bits == 64;
    file.expect(whole || (bits == 8 && format_.number != TiffFormat::Number::real) ||
                (bits > 0 && bits < 16 && format_.number == TiffFormat::Number::natural));
    const int planes = planar_ ? format_.samples : 1;
    const std::size_t size = rowBytes_ * format_.size.height * planes;
    constexpr std::size_t largestPage = maxPictureArea * 4 * sizeof(float);
    file.expect(size > 0 && size <= largestPage);
    bytes_ = std::make_unique_for_overwrite<std::uint8_t[]>(size);  // NOLINT(*-avoid-c-arrays)
    row_.resize(format_.size.width);

    if (follower > 0) {
        file.expect(planes == 1);
        readFollower(file, follower);
        return;
    }
    for (int plane = 0; plane < planes; ++plane) {
        if (TIFFIsTiled(file.get()) != 0) {
            readTiles(file, plane);
        } else {
            readStrips(file, plane);
        }
    }
}

std::uint8_t* TiffSamples::bytesOf(int y, int plane) const {
    return &bytes_[(static_cast<std::size_t>(plane) * format_.size.height + y) * rowBytes_];
}

void TiffSamples::readStrips(const TiffFile& file, int plane) {
    for (int y = 0; y < format_.size.height; ++y)
        file.expect(TIFFReadScanline(file.get(), bytesOf(y, plane), y, plane) >= 0);
}

void TiffSamples::readTiles(const TiffFile& file, int plane) {
    const Size tile{static_cast<int>(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH)),
                    static_cast<int>(file.field<std::uint32_t>(TIFFTAG_TILELENGTH))};
    checkPictureSize(tile);
    const std::size_t tileRowBytes = TIFFTileRowSize(file.get());
    std::vector<std::uint8_t> bytes(tileRowBytes * tile.height);
    for (int top = 0; top < format_.size.height; top += tile.height) {
        for (int left = 0; left < format_.size.width; left += tile.width) {
            const std::size_t offset = left / tile.width * tileRowBytes;
            file.expect(offset < rowBytes_ &&
                        TIFFReadTile(file.get(), bytes.data(), left, top, 0, plane) >= 0);
            for (int y = 0; y < std::min(tile.height, format_.size.height - top); ++y) {
                std::memcpy(bytesOf(top + y, plane) + offset, &bytes[y * tileRowBytes],
                            std::min(tileRowBytes, rowBytes_ - offset));
            }
        }
    }
}

void TiffSamples::readFollower(const TiffFile& file, std::uint64_t follower) {
    const auto size = static_cast<std::streamsize>(rowBytes_ * format_.size.height);
    std::ifstream stream(file.name(), std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(TIFFGetStrileOffset(file.get(), 0) + follower * size));
    file.expect(stream.read(reinterpret_cast<char*>(bytes_.get()), size).good());
    if (TIFFIsByteSwapped(file.get()) == 0) return;
    if (format_.bits == 16) TIFFSwabArrayOfShort(reinterpret_cast<std::uint16_t*>(bytes_.get()), size / 2);
    if (format_.bits == 32) TIFFSwabArrayOfLong(reinterpret_cast<std::uint32_t*>(bytes_.get()), size / 4);
    if (format_.bits == 64) TIFFSwabArrayOfLong8(reinterpret_cast<std::uint64_t*>(bytes_.get()), size / 8);
}

std::span<const float> TiffSamples::row(int y, int sample) {
    const std::uint8_t* bytes = bytesOf(y, planar_ ? sample : 0);
    const int first = planar_ ? 0 : sample;
    const int step = planar_ ? 1 : format_.samples;
    const bool isSigned = format_.number == TiffFormat::Number::integer;
    const bool isReal = format_.number == TiffFormat::Number::real;
    if (isReal && format_.bits > 16) {
        (format_.bits == 32 ? widen<float> : widen<double>)(bytes, first, step, row_);
        return row_;
    }
    switch (format_.bits) {
        case 8: widenWhole<std::uint8_t>(isSigned, bytes, first, step, row_); break;
        case 16: widenWhole<std::uint16_t>(isSigned, bytes, first, step, row_); break;
        case 32: widenWhole<std::uint32_t>(isSigned, bytes, first, step, row_); break;
        case 64: widenWhole<std::uint64_t>(isSigned, bytes, first, step, row_); break;
        default: unpackBits(bytes, first, step, format_.bits, row_);
    }
    if (isReal) std::ranges::transform(row_, row_.begin(), fromHalfFloat);
    return row_;
}

}  // namespace blobscope
