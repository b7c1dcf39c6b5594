#include "media/exif.hpp"

#include <string_view>

namespace blobscope {
namespace {

// Empty past the end.
std::string_view bytesAt(std::string_view bytes, std::size_t place,
                         std::size_t count = std::string_view::npos) {
    return bytes.substr(std::min(place, bytes.size()), count);
}

std::size_t numberIn(std::string_view bytes, bool bigEndian) {
    std::size_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        number = number << 8 | static_cast<std::uint8_t>(bytes[bigEndian ? i : bytes.size() - 1 - i]);
    return number;
}

// A chunk is its length, its name, its data and a checksum.
std::string_view exifOfPng(std::string_view file) {
    for (std::size_t at = 8; at < file.size();) {
        const std::size_t length = numberIn(bytesAt(file, at, 4), true);
        if (bytesAt(file, at + 4, 4) == "eXIf") return bytesAt(file, at + 8, length);
        at += length + 12;
    }
    return {};
}

// A chunk is its name, its length and its data, padded to an even length.
std::string_view exifOfWebp(std::string_view file) {
    for (std::size_t at = 12; at < file.size();) {
        const std::size_t length = numberIn(bytesAt(file, at + 4, 4), false);
        if (bytesAt(file, at, 4) == "EXIF") return bytesAt(file, at + 8, length);
        at += length + length % 2 + 8;
    }
    return {};
}

// The block is a TIFF directory, which some writers put after the mark that JPEG has.
std::optional<Orientation> orientationIn(std::string_view exif) {
    constexpr std::size_t orientationTag = 0x0112;
    constexpr std::size_t entryBytes = 12;
    if (exif.starts_with("Exif")) exif = bytesAt(exif, 6);
    const auto number = [&](std::size_t place, std::size_t count) {
        return numberIn(bytesAt(exif, place, count), exif.starts_with("MM"));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + i * entryBytes;
        if (number(entry, 2) == orientationTag)
            return fromOrientationTag(static_cast<int>(number(entry + 8, 2)));
    }
    return std::nullopt;
}

}  // namespace

Orientation fromOrientationTag(int tag) {
    if (tag < 1 || tag > 8) return {};
    const int corner = (tag - 1) % 4;  // the second four are the first four, transposed
    return {.transpose = tag > 4, .mirrorX = corner == 1 || corner == 2, .mirrorY = corner >= 2};
}

std::optional<Orientation> exifOrientation(AVCodecID codec, const AVPacket& picture) {
    const std::string_view file(reinterpret_cast<const char*>(picture.data), picture.size);
    if (codec == AV_CODEC_ID_PNG) return orientationIn(exifOfPng(file));
    if (codec == AV_CODEC_ID_WEBP) return orientationIn(exifOfWebp(file));
    return std::nullopt;
}

}  // namespace blobscope
