#include "media/tiff_file.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <fstream>
#include <mutex>
#include <string_view>

#include "core/error.hpp"

namespace blobscope {

TiffFile::TiffFile(const std::filesystem::path& path) : name_(path) {
    static std::once_flag silenced;
    std::call_once(silenced, [] {
        TIFFSetErrorHandler(nullptr);
        TIFFSetWarningHandler(nullptr);
    });
    // Not mapped into memory, and with strips as the file has them.
    tiff_.reset(TIFFOpen(path.c_str(), "rmc"));
    expect(tiff_ != nullptr);
}

TiffFile::TiffFile(const TiffPage& page) : TiffFile(std::filesystem::path(page.path)) {
    expect(TIFFCurrentDirOffset(get()) == page.directory || TIFFSetSubDirectory(get(), page.directory) != 0);
}

void TiffFile::expect(bool fine) const {
    if (!fine) throw Error("{} is damaged, cut off, or a kind of TIFF that cannot be read", name_);
}

TiffFormat TiffFile::format() const {
    const auto side = [&](std::uint32_t tag) {
        return static_cast<int>(std::min<std::uint32_t>(field<std::uint32_t>(tag), INT_MAX));
    };
    TiffFormat format{.size = {side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)},
                      .bits = field(TIFFTAG_BITSPERSAMPLE),
                      .samples = field(TIFFTAG_SAMPLESPERPIXEL)};
    if (field(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_INT) format.number = TiffFormat::Number::integer;
    if (field(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP) format.number = TiffFormat::Number::real;
    switch (field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)) {
        case PHOTOMETRIC_MINISBLACK: format.meaning = TiffFormat::Meaning::grey; break;
        case PHOTOMETRIC_MINISWHITE: format.meaning = TiffFormat::Meaning::invertedGrey; break;
        case PHOTOMETRIC_RGB: format.meaning = TiffFormat::Meaning::rgb; break;
        default: format.meaning = TiffFormat::Meaning::other;
    }
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    format.alpha = extras > 0 && kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED;
    expect(format.channels() >= (format.meaning == TiffFormat::Meaning::rgb ? 3 : 1));
    return format;
}

bool isTiff(const std::filesystem::path& path) {
    using namespace std::string_view_literals;
    std::array<char, 4> bytes{};
    std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
    const std::string_view start(bytes.data(), bytes.size());
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

TiffContents listTiff(const std::filesystem::path& path) {
    const TiffFile file(path);
    const std::string description = file.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
    const bool compressed = file.field(TIFFTAG_COMPRESSION) != COMPRESSION_NONE;
    TiffContents contents;
    do {
        const bool thumbnail = (file.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
        if (!thumbnail && contents.pages.empty()) contents.format = file.format();
        if (!thumbnail) contents.pages.push_back({path, TIFFCurrentDirOffset(file.get())});
        contents.cutOff = TIFFLastDirectory(file.get()) == 0;
    } while (contents.cutOff && TIFFReadDirectory(file.get()) != 0);
    file.expect(!contents.pages.empty());
    if (contents.pages.size() == 1 && !compressed) {
        const auto stated = static_cast<std::uint64_t>(statedImageJPages(description));
        for (std::uint64_t i = 1; i < stated; ++i)
            contents.pages.push_back({path, contents.pages[0].directory, i});
    }
    contents.layout = readStackLayout(description, std::ssize(contents.pages), path.filename().string());
    return contents;
}

}  // namespace blobscope
