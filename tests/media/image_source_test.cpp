#include <gmock/gmock.h>
#include <tiffio.h>

#include <algorithm>
#include <functional>

#include "media/clips.hpp"
#include "media/picture_file.hpp"

namespace blobscope {
namespace {

constexpr Size pageSize{40, 24};

std::uint16_t stackValue(int page, int x, int y) {
    return 480 + 7 * page + x + 2 * y;
}

std::vector<std::uint16_t> stackBlock(int page, Box box) {
    std::vector<std::uint16_t> values;
    for (int y = box.top; y < box.top + box.height; ++y) {
        for (int x = box.left; x < box.left + box.width; ++x) values.push_back(stackValue(page, x, y));
    }
    return values;
}

// 16-bit grey pages. `adjust` sets further tags.
void writeStack(const char* path, const char* mode, int pages, const std::function<void(TIFF*)>& adjust) {
    TIFF* tiff = TIFFOpen(path, mode);
    for (int page = 0; page < pages; ++page) {
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, pageSize.width);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, pageSize.height);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 16);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        adjust(tiff);
        if (TIFFIsTiled(tiff) != 0) {
            for (int tile = 0; tile < 6; ++tile) {
                TIFFWriteEncodedTile(tiff, tile,
                                     stackBlock(page, {tile % 3 * 16, tile / 3 * 16, 16, 16}).data(), -1);
            }
        } else {
            TIFFWriteEncodedStrip(tiff, 0, stackBlock(page, {0, 0, pageSize.width, pageSize.height}).data(),
                                  2 * pageSize.area());
        }
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
}

void expectStack(const char* path, int pages) {
    const auto [frames, error] = play(path);
    EXPECT_EQ(error, "");
    ASSERT_EQ(frames.size(), pages);
    for (int page = 0; page < pages; ++page) {
        ASSERT_TRUE(frames[page].layout.deep);
        for (int y = 0; y < pageSize.height; ++y) {
            EXPECT_THAT(std::span(frames[page].lumaRow<std::uint16_t>(y), pageSize.width),
                        testing::ElementsAreArray(stackBlock(page, {0, y, pageSize.width, 1})));
        }
    }
}

class Images : public ClipTest {
protected:
    static void writeGrey(const std::string& path, std::uint8_t level) {
        std::filesystem::create_directories("set");
        std::vector<std::uint8_t> rgba(4 * pageSize.area(), level);
        for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4) rgba[alpha] = 255;
        writePng(path, pageSize, rgba);
    }
};

TEST_F(Images, ComeInNaturalOrderAtTheChosenRate) {
    int level = 0;
    for (const char* name : {"a1.png", "A2.PNG", "a009.png", "a10.png", "a10b.png", "b0.png"})
        writeGrey(std::string("set/") + name, level++);
    shell("touch set/notes.txt set/._a1.png");
    const auto source = openSource("set", {.imageRate = 2});
    EXPECT_EQ(source->info().frameCount, 6);
    EXPECT_EQ(source->sample().size(), 6);
    for (const int index : {0, 1, 2, 3, 4, 5, 2}) {
        if (index == 2) source->seek(2);
        const Frame frame = source->read(allocateHostMemory, false).value_or(Frame());
        EXPECT_EQ(frame.lumaAt(0, 0), index);
        EXPECT_EQ(frame.time, std::chrono::milliseconds(500 * index));
    }
}

TEST_F(Images, ABrokenOneLeavesAGapAndIsReported) {
    for (const int i : {0, 1, 2}) writeGrey(fmt::format("set/{}.png", i), i);
    std::filesystem::resize_file("set/1.png", 50);
    const auto [frames, error] = play("set");
    ASSERT_EQ(frames.size(), 2);
    EXPECT_EQ(frames[1].index, 2);
    EXPECT_THAT(error, testing::HasSubstr("1.png"));
}

TEST_F(Images, AMissingOneLeavesAGapAndIsReported) {
    for (const int i : {1, 2, 3, 5, 6}) writeGrey(fmt::format("set/{}.png", i), i);
    const auto [frames, error] = play("set", {.imageRate = 1});
    ASSERT_EQ(frames.size(), 5);
    EXPECT_EQ(frames[3].index, 4);
    EXPECT_EQ(frames[3].time, std::chrono::seconds(4));
    EXPECT_THAT(error, testing::HasSubstr("lacks 1 picture before 5.png"));
    const auto source = openSource("set", {});
    source->seek(4);
    EXPECT_EQ(source->read(allocateHostMemory, false).value_or(Frame()).lumaAt(0, 0), 5);
}

TEST_F(Images, EveryPageOfATiffKeepsItsSixteenBits) {
    writeStack("packed.tif", "wl", 5,
               [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW); });
    expectStack("packed.tif", 5);
    writeStack("tiled.dat", "w8b", 3, [](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, 16);
    });
    expectStack("tiled.dat", 3);
}

TEST_F(Images, AnImageJStackNeedsOnlyItsFirstDirectory) {
    writeStack("stack.tif", "w", 1,
               [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, "ImageJ=1.54\nimages=3\n"); });
    // Writing the pixels anew puts them after the directory, where ImageJ has them.
    TIFF* tiff = TIFFOpen("stack.tif", "r+");
    std::vector<std::uint16_t> pages;
    for (int page = 0; page < 3; ++page)
        std::ranges::copy(stackBlock(page, {0, 0, pageSize.width, pageSize.height}),
                          std::back_inserter(pages));
    TIFFWriteRawStrip(tiff, 0, pages.data(), 2 * std::ssize(pages));
    TIFFClose(tiff);
    expectStack("stack.tif", 3);
}

TEST_F(Images, ACutTiffGivesItsWholePagesAndAnError) {
    writeStack("cut.tif", "w", 10, [](TIFF*) {});
    std::filesystem::resize_file("cut.tif", std::filesystem::file_size("cut.tif") * 55 / 100);
    const auto [frames, error] = play("cut.tif");
    EXPECT_EQ(frames.size(), 5);
    EXPECT_THAT(error, testing::HasSubstr("cut off"));
}

TEST_F(Images, ATiffIsTurnedUpright) {
    writeStack("turned.tif", "w", 1,
               [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_RIGHTTOP); });
    const Frame frame = play("turned.tif").frames.at(0);
    ASSERT_EQ(frame.layout.size, (Size{pageSize.height, pageSize.width}));
    EXPECT_EQ(frame.lumaRow<std::uint16_t>(3)[pageSize.height - 1], stackValue(0, 3, 0));
}

TEST_F(Images, ATiffInColourMatchesThePngOfIt) {
    for (const char* format : {"rgb24", "pal8", "rgb48le", "monob"}) {
        makeClip(1, fmt::format("-s 70x50 -pix_fmt {} picture.tif", format));
        ffmpeg("-i picture.tif picture.png");
        EXPECT_TRUE(lumaOf(play("picture.tif").frames.at(0)) == lumaOf(play("picture.png").frames.at(0)))
            << format;
    }
}

TEST_F(Images, AWrittenFrameReadsBackTheSame) {
    for (const bool deep : {false, true}) {
        const Frame frame = makeFrame({.size = {33, 7}, .deep = deep});
        std::ranges::generate(frame.memory->bytes(), [next = 0]() mutable { return next += 37; });
        writePng("frame.png", frame);
        EXPECT_EQ(lumaOf(play("frame.png").frames.at(0)), lumaOf(frame));
    }
}

TEST_F(Images, AWrittenFrameKeepsItsColour) {
    const Frame frame =
        makeFrame({.size = {33, 7}, .deep = true, .color = true, .matrix = ColorMatrix::bt709});
    for (int y = 0; y < 7; ++y) {
        for (int x = 0; x < 34; ++x) {
            frame.lumaRow<std::uint16_t>(y)[x] = 25'000 + 311 * x + 97 * y;
            frame.chromaRow(y / 2)[x] = 90 + (x * 29 + y / 2 * 13) % 70;
        }
    }
    frame.lumaRow<std::uint16_t>(1)[1] = 65'500;  // too bright for its colour
    writePng("frame.png", frame);
    const Frame loaded = play("frame.png").frames.at(0);
    EXPECT_THAT(lumaOf(loaded), testing::Pointwise(testing::DoubleNear(0.01), lumaOf(frame)));
    EXPECT_EQ(chromaOf(loaded), chromaOf(frame));
}

}  // namespace
}  // namespace blobscope
