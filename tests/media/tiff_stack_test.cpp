#include <gmock/gmock.h>
#include <tiffio.h>

#include <cmath>
#include <functional>

#include "media/clips.hpp"

namespace blobscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Pages of one row.
template <typename Stored>
void writeRows(
    const std::string& path, const std::vector<std::vector<Stored>>& pages, const std::string& description,
    const std::function<void(TIFF*)>& adjust = [](TIFF*) {}, const char* mode = "w") {
    TIFF* tiff = TIFFOpen(path.c_str(), mode);
    for (std::vector<Stored> page : pages) {
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, static_cast<int>(page.size()));
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 1);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(Stored)));
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                     std::is_floating_point_v<Stored> ? SAMPLEFORMAT_IEEEFP
                     : std::is_signed_v<Stored>       ? SAMPLEFORMAT_INT
                                                      : SAMPLEFORMAT_UINT);
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, description.c_str());
        adjust(tiff);
        const std::size_t strip = page.size() / TIFFNumberOfStrips(tiff);
        for (std::uint32_t i = 0; i < TIFFNumberOfStrips(tiff); ++i)
            TIFFWriteEncodedStrip(tiff, i, &page[i * strip], static_cast<tmsize_t>(strip * sizeof(Stored)));
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
}

// Each page shows its number in its first pixel, on a ground of this luma.
void writeNumberedPages(const std::string& path, int count, const std::string& description,
                        std::uint8_t ground = 0, int first = 0) {
    std::vector<std::vector<std::uint8_t>> pages(count, std::vector<std::uint8_t>(20, ground));
    for (int page = 0; page < count; ++page) pages[page][0] = first + page;
    writeRows(path, pages, description);
}

std::vector<double> firstPixels(const std::string& path, const SourceSettings& settings = {}) {
    const auto [frames, error] = play(path, settings);
    EXPECT_EQ(error, "");
    std::vector<double> lumas(frames.size());
    std::ranges::transform(frames, lumas.begin(), [](const Frame& frame) { return frame.lumaAt(0, 0); });
    return lumas;
}

std::string omeText(const std::string& attributes, const std::string& inside = "<TiffData/>") {
    return fmt::format(
        R"(<?xml version="1.0"?><OME xmlns="x"><Image ID="0"><Pixels {}>{}</Pixels></Image></OME>)",
        attributes, inside);
}

void expectLumas(const Frame& frame, const std::vector<double>& lumas) {
    EXPECT_THAT(lumaOf(frame), testing::Pointwise(testing::DoubleNear(0.01), lumas));
}

class TiffStack : public ClipTest {};

TEST_F(TiffStack, GivesOneChannelOfAHyperstackAtItsOwnInterval) {
    writeNumberedPages("a.tif", 6, "ImageJ=1.54\nimages=6\nchannels=2\nframes=3\nfinterval=5\ntunit=min\n");
    EXPECT_THAT(firstPixels("a.tif"), ElementsAre(0, 2, 4));
    EXPECT_THAT(openSource("a.tif", {})->info().notes, ElementsAre(HasSubstr("--channel")));
    EXPECT_THAT(firstPixels("a.tif", {.channel = 2}), ElementsAre(1, 3, 5));
    EXPECT_THAT(play("a.tif", {.channel = 3}).error, HasSubstr("no channel 3"));
    EXPECT_NEAR(toSeconds(play("a.tif").frames.at(2).time), 600, 1e-6);
    EXPECT_EQ(play("a.tif", {.imageRate = 2}).frames.at(2).time, std::chrono::seconds(1));
}

TEST_F(TiffStack, ProjectsDepthTowardsItsSubjects) {
    const std::string description = "ImageJ=1.54\nimages=12\nchannels=2\nslices=3\nframes=2\n";
    writeNumberedPages("bright.tif", 12, description);
    EXPECT_THAT(firstPixels("bright.tif", {.channel = 2}), ElementsAre(5, 11));
    writeNumberedPages("dark.tif", 12, description, 200);
    EXPECT_THAT(firstPixels("dark.tif", {.channel = 2}), ElementsAre(1, 7));
    writeNumberedPages("plain.tif", 3, "ImageJ=1.54\nimages=3\nslices=3\n");
    EXPECT_THAT(firstPixels("plain.tif"), ElementsAre(0, 1, 2));
}

TEST_F(TiffStack, FollowsTheOrderAndTheTimesOfOme) {
    writeNumberedPages("a.tif", 6,
                       omeText(R"(DimensionOrder="XYTZC" SizeC="2" SizeZ="1" SizeT="3" TimeIncrement="250" )"
                               R"(TimeIncrementUnit="ms")"));
    EXPECT_THAT(firstPixels("a.tif", {.channel = 2}), ElementsAre(3, 4, 5));
    EXPECT_EQ(play("a.tif").frames.at(2).time, std::chrono::milliseconds(500));

    writeNumberedPages(
        "b.tif", 3,
        omeText("DimensionOrder='XYZCT' SizeC='1' SizeZ='1' SizeT='3'",
                "<TiffData IFD='2' FirstT='0'/><TiffData IFD='0' FirstT='1' PlaneCount='2'/>"
                "<Plane TheT='0' DeltaT='10'/><Plane TheT='1' DeltaT='11'/><Plane TheT='2' DeltaT='15'/>"));
    EXPECT_THAT(firstPixels("b.tif"), ElementsAre(2, 0, 1));
    EXPECT_EQ(play("b.tif").frames.at(1).time, std::chrono::seconds(1));
    EXPECT_EQ(play("b.tif").frames.at(2).time, std::chrono::seconds(5));
}

TEST_F(TiffStack, JoinsTheFilesOfOneOmeStack) {
    std::string runs;
    for (int i = 0; i < 4; ++i) {
        runs += fmt::format(
            R"(<TiffData FirstC="{}" FirstT="{}" IFD="0"><UUID FileName="{}.tif">u</UUID></TiffData>)", i % 2,
            i / 2, i);
    }
    std::filesystem::create_directory("set");
    for (int i = 0; i < 4; ++i) {
        writeNumberedPages(fmt::format("set/{}.tif", i), 1,
                           omeText(R"(DimensionOrder="XYCZT" SizeC="2" SizeZ="1" SizeT="2")", runs), 0, i);
    }
    EXPECT_THAT(firstPixels("set", {.channel = 2}), ElementsAre(1, 3));
}

TEST_F(TiffStack, ReportsPagesThatItStatesAndLacks) {
    writeNumberedPages("a.tif", 3, "ImageJ=1.54\nimages=5\n");
    EXPECT_THAT(play("a.tif").error, HasSubstr("cut off after page 3"));
}

TEST_F(TiffStack, TakesTheSamplesOfAPixelForChannels) {
    for (const int planar : {PLANARCONFIG_CONTIG, PLANARCONFIG_SEPARATE}) {
        writeRows<std::uint8_t>("a.tif", {{10, 20, 30, 40}}, "", [&](TIFF* tiff) {
            const std::uint16_t extra = EXTRASAMPLE_UNSPECIFIED;
            TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 2);
            TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 2);
            TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &extra);
            TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, planar);
        });
        expectLumas(play("a.tif", {.channel = 2}).frames.at(0),
                    {planar == PLANARCONFIG_CONTIG ? 20.0 : 30.0, 40});
    }
}

TEST_F(TiffStack, GivesWideValuesOneScaleThatClipsNothing) {
    writeRows<float>(
        "a.tif", {{0, 100, NAN}, {200, 1000, -INFINITY}}, "", [](TIFF*) {}, "wb");
    const std::vector<Frame> frames = play("a.tif").frames;
    expectLumas(frames.at(0), {0, 25.5, 0});
    expectLumas(frames.at(1), {51, 255, 0});
    writeRows<std::int32_t>("b.tif", {{-100'000, 0, 400'000}}, "");
    expectLumas(play("b.tif").frames.at(0), {0, 51, 255});
}

TEST_F(TiffStack, KeepsTheLumasOfAPictureThatWasMadeWider) {
    writeRows<double>("unit.tif", {{0.2, 0.8}}, "");
    writeRows<float>("bytes.tif", {{51, 204}}, "");
    writeRows<std::uint32_t>("words.tif", {{51 * 257, 204 * 257}}, "");
    writeRows<std::uint16_t>("half.tif", {{0x3266, 0x3a66}}, "", [](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    });
    for (const char* file : {"unit.tif", "bytes.tif", "words.tif", "half.tif"})
        EXPECT_THAT(lumaOf(play(file).frames.at(0)),
                    testing::Pointwise(testing::DoubleNear(0.1), {51.0, 204.0}))
            << file;
}

TEST_F(TiffStack, ClipsAHotPixelButNoSmallSubject) {
    writeRows<float>("hot.tif", {{1e6, 200, 200, 200, 40, 40, 40, -1e6}}, "");
    expectLumas(play("hot.tif").frames.at(0), {255, 200, 200, 200, 40, 40, 40, 0});
    writeRows<float>("spot.tif", {{20, 20, 20, 800, 1000, 800}}, "");
    expectLumas(play("spot.tif").frames.at(0), {5.1, 5.1, 5.1, 204, 255, 204});
}

TEST_F(TiffStack, UnpacksTwelveBits) {
    writeRows<std::uint8_t>("a.tif", {{0x12, 0x3f, 0xff, 0x80, 0x00}}, "", [](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 3);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 12);
    });
    expectLumas(play("a.tif").frames.at(0), {0x123 * 255.0 / 4095, 255, 0x800 * 255.0 / 4095});
}

}  // namespace
}  // namespace blobscope
