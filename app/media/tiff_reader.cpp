#include "media/tiff_reader.hpp"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <fstream>
#include <mutex>
#include <string_view>

#include "core/error.hpp"
#include "core/frame.hpp"
#include "core/text.hpp"
#include "media/exif.hpp"

namespace blobscope {
namespace {

class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& path) : name_(path) {
        static std::once_flag silenced;
        std::call_once(silenced, [] {
            TIFFSetErrorHandler(nullptr);
            TIFFSetWarningHandler(nullptr);
        });
        // Not mapped into memory, and with strips as the file has them.
        tiff_.reset(TIFFOpen(path.c_str(), "rmc"));
        expect(tiff_ != nullptr);
    }

    TIFF* get() const { return tiff_.get(); }
    const std::string& name() const { return name_; }

    template <typename T = std::uint16_t>
    T field(std::uint32_t tag, T missing = {}) const {
        TIFFGetFieldDefaulted(get(), tag, &missing);
        return missing;
    }

    void expect(bool fine) const {
        if (!fine) throw Error("{} is damaged, cut off, or a kind of TIFF that cannot be read", name_);
    }

private:
    struct Close {
        void operator()(TIFF* tiff) const { TIFFClose(tiff); }
    };

    std::string name_;
    std::unique_ptr<TIFF, Close> tiff_;
};

std::uint64_t statedImageJPages(const TiffFile& file) {
    const std::string_view text = file.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
    if (!text.starts_with("ImageJ=") || file.field(TIFFTAG_COMPRESSION) != COMPRESSION_NONE) return 1;
    for (const std::string_view line : split(text, "\n")) {
        constexpr std::string_view key = "images=";
        if (line.starts_with(key))
            return static_cast<std::uint64_t>(
                std::clamp(parseNumber(line.substr(key.size())).value_or(1), 1.0, 1e7));
    }
    return 1;
}

// The format in which the page's bytes can be taken as they are, if there is one.
AVPixelFormat storedFormat(const TiffFile& file) {
    const int bits = file.field(TIFFTAG_BITSPERSAMPLE);
    const int channels = file.field(TIFFTAG_SAMPLESPERPIXEL);
    const int meaning = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (bits != 8 && bits != 16) return AV_PIX_FMT_NONE;
    if (channels == 1 && meaning == PHOTOMETRIC_MINISBLACK)
        return bits == 8 ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_GRAY16;
    if (channels == 1 && meaning == PHOTOMETRIC_MINISWHITE)
        return bits == 8 ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_GRAY16;
    if (file.field(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG || meaning != PHOTOMETRIC_RGB)
        return AV_PIX_FMT_NONE;
    if (channels == 3) return bits == 8 ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_RGB48;
    if (channels == 4) return bits == 8 ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGBA64;
    return AV_PIX_FMT_NONE;
}

std::uint8_t* pictureRow(const AVFrame& picture, std::ptrdiff_t y) {
    return picture.data[0] + y * picture.linesize[0];
}

void readScanlines(const TiffFile& file, const AVFrame& picture) {
    file.expect(TIFFScanlineSize(file.get()) <= picture.linesize[0]);
    for (int y = 0; y < picture.height; ++y)
        file.expect(TIFFReadScanline(file.get(), pictureRow(picture, y), y, 0) >= 0);
}

void readTiles(const TiffFile& file, const AVFrame& picture) {
    const Size tile{static_cast<int>(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH)),
                    static_cast<int>(file.field<std::uint32_t>(TIFFTAG_TILELENGTH))};
    checkPictureSize(tile);
    std::vector<std::uint8_t> bytes(TIFFTileSize(file.get()));
    const std::size_t pixelBytes = bytes.size() / tile.area();
    for (int top = 0; top < picture.height; top += tile.height) {
        for (int left = 0; left < picture.width; left += tile.width) {
            file.expect(TIFFReadTile(file.get(), bytes.data(), left, top, 0, 0) >= 0);
            for (int y = 0; y < std::min(tile.height, picture.height - top); ++y) {
                std::memcpy(pictureRow(picture, top + y) + left * pixelBytes,
                            &bytes[y * pixelBytes * tile.width],
                            std::min(tile.width, picture.width - left) * pixelBytes);
            }
        }
    }
}

void readFollower(const TiffFile& file, std::uint64_t follower, const AVFrame& picture) {
    const tmsize_t rowBytes = TIFFScanlineSize(file.get());
    file.expect(rowBytes <= picture.linesize[0]);
    std::ifstream stream(file.name(), std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(TIFFGetStrileOffset(file.get(), 0) +
                                             follower * rowBytes * picture.height));
    const bool swapped = TIFFIsByteSwapped(file.get()) != 0 && file.field(TIFFTAG_BITSPERSAMPLE) == 16;
    for (int y = 0; y < picture.height; ++y) {
        file.expect(stream.read(reinterpret_cast<char*>(pictureRow(picture, y)), rowBytes).good());
        if (swapped)
            TIFFSwabArrayOfShort(reinterpret_cast<std::uint16_t*>(pictureRow(picture, y)), rowBytes / 2);
    }
}

// Makes grey samples unsigned, with black at 0.
void normaliseGrey(const TiffFile& file, const AVFrame& picture) {
    const bool deep = picture.format == AV_PIX_FMT_GRAY16;
    std::uint16_t flipped = 0;
    if (file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) == PHOTOMETRIC_MINISWHITE)
        flipped = 0xffff;
    if (file.field(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT) flipped ^= deep ? 0x8000 : 0x8080;
    if (flipped == 0) return;
    auto* words = reinterpret_cast<std::uint16_t*>(picture.data[0]);
    for (std::size_t i = 0; i < Size{picture.linesize[0] / 2, picture.height}.area(); ++i)
        words[i] ^= flipped;
}

// Palettes, single bits, JPEG and the rest, at 8 bits a channel.
av::Handle<AVFrame> readAsRgb(const TiffFile& file, Size size, int orientation) {
    av::Handle<AVFrame> picture = av::newPicture(AV_PIX_FMT_BGR32, size);
    picture->linesize[0] = 4 * size.width;  // libtiff leaves no room between rows
    // Asking for the file's own orientation leaves the rows as stored.
    file.expect(TIFFReadRGBAImageOriented(file.get(), size.width, size.height,
                                          reinterpret_cast<std::uint32_t*>(picture->data[0]), orientation,
                                          1) != 0);
    return picture;
}

}  // namespace

bool isTiff(const std::filesystem::path& path) {
    using namespace std::string_view_literals;
    std::array<char, 4> bytes{};
    std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
    const std::string_view start(bytes.data(), bytes.size());
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

TiffPages listTiffPages(const std::filesystem::path& path) {
    const TiffFile file(path);
    const std::uint64_t stated = statedImageJPages(file);
    TiffPages list;
    do {
        const bool thumbnail = (file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
        if (!thumbnail) list.pages.push_back({.directory = TIFFCurrentDirOffset(file.get())});
        list.cutOff = TIFFLastDirectory(file.get()) == 0;
    } while (list.cutOff && TIFFReadDirectory(file.get()) != 0);
    file.expect(!list.pages.empty());
    if (list.pages.size() == 1) {
        for (std::uint64_t i = 1; i < stated; ++i) list.pages.push_back({list.pages.front().directory, i});
    }
    return list;
}

av::Handle<AVFrame> readTiffPage(const std::filesystem::path& path, TiffPage page) {
    const TiffFile file(path);
    file.expect(TIFFCurrentDirOffset(file.get()) == page.directory ||
                TIFFSetSubDirectory(file.get(), page.directory) != 0);
    const auto side = [&](std::uint32_t tag) {
        return static_cast<int>(std::min<std::uint32_t>(file.field<std::uint32_t>(tag), INT_MAX));
    };
    const Size size{side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)};
    checkPictureSize(size);
    if (file.field(TIFFTAG_BITSPERSAMPLE) > 16 || file.field(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP) {
        throw Error("{} holds floating-point or 32-bit values, which have no set white; save it with 16 bits",
                    file.name());
    }

    const int orientation = file.field(TIFFTAG_ORIENTATION);
    const AVPixelFormat format = storedFormat(file);
    file.expect(format != AV_PIX_FMT_NONE || page.follower == 0);
    av::Handle<AVFrame> picture =
        format == AV_PIX_FMT_NONE ? readAsRgb(file, size, orientation) : av::newPicture(format, size);
    if (format != AV_PIX_FMT_NONE) {
        if (page.follower > 0) {
            readFollower(file, page.follower, *picture);
        } else if (TIFFIsTiled(file.get()) != 0) {
            readTiles(file, *picture);
        } else {
            readScanlines(file, *picture);
        }
        normaliseGrey(file, *picture);
    }
    setOrientation(*picture, fromOrientationTag(orientation));
    return picture;
}

}  // namespace blobscope
