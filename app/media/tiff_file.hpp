#pragma once

#include <tiffio.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/units.hpp"
#include "media/stack_layout.hpp"

// Through libtiff, since FFmpeg reads only a file's first page.
namespace blobscope {

struct TiffPage {
    std::string path;
    std::uint64_t directory = 0;  // its offset in the file
    // ImageJ gives a stack of over 4 GB one directory, and lets the further pages follow the first.
    std::uint64_t follower = 0;
};

// What the samples of a page are.
struct TiffFormat {
    enum class Number { natural, integer, real };
    enum class Meaning { grey, invertedGrey, rgb, other };

    Size size;
    int bits = 8;
    int samples = 1;  // in a pixel
    Number number = Number::natural;
    Meaning meaning = Meaning::grey;
    bool alpha = false;  // the last sample is

    int channels() const { return meaning == Meaning::other ? 1 : samples - static_cast<int>(alpha); }
    // Otherwise only its values can tell what black and white are.
    bool hasSetRange() const { return bits <= 16 && number != Number::real; }
};

struct TiffContents {
    std::vector<TiffPage> pages;  // without thumbnails; at least one
    TiffFormat format;            // of the first
    StackLayout layout;
    bool cutOff = false;
};

// By its first bytes.
bool isTiff(const std::filesystem::path& path);

TiffContents listTiff(const std::filesystem::path& path);

// A file that is open at one page. One thread at a time.
class TiffFile {
public:
    explicit TiffFile(const std::filesystem::path& path);
    explicit TiffFile(const TiffPage& page);

    TIFF* get() const { return tiff_.get(); }
    const std::string& name() const { return name_; }
    TiffFormat format() const;

    template <typename T = std::uint16_t>
    T field(std::uint32_t tag, T missing = {}) const {
        TIFFGetFieldDefaulted(get(), tag, &missing);
        return missing;
    }

    // Throws the Error for a damaged file unless all is fine.
    void expect(bool fine) const;

private:
    struct Close {
        void operator()(TIFF* file) const { TIFFClose(file); }
    };

    std::string name_;
    std::unique_ptr<TIFF, Close> tiff_;
};

}  // namespace blobscope
