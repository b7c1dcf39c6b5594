#include "media/frame_converter.hpp"

extern "C" {
#include <libavutil/display.h>
#include <libavutil/pixdesc.h>
}

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/error.hpp"

namespace blobscope {
namespace {

// A picture of random values, written and read through FFmpeg's own generic accessors.
class RandomPicture {
public:
    RandomPicture(const char* formatName, Size size, std::mt19937& random)
        : picture_(av::newPicture(av_get_pix_fmt(formatName), size)),
          format_(*av_pix_fmt_desc_get(av_get_pix_fmt(formatName))) {
        for (const AVBufferRef* buffer : picture_->buf) {
            if (buffer) std::fill_n(buffer->data, buffer->size, 0);
        }
        for (int channel = 0; channel < format_.nb_components; ++channel) {
            const bool chroma = channel == 1 || channel == 2;
            std::vector<std::uint16_t> row(AV_CEIL_RSHIFT(size.width, chroma ? format_.log2_chroma_w : 0));
            for (int y = 0; y < AV_CEIL_RSHIFT(size.height, chroma ? format_.log2_chroma_h : 0); ++y) {
                const unsigned top = (1U << format_.comp[channel].depth) - 1;
                const bool alpha = format_.nb_components % 2 == 0 && channel == format_.nb_components - 1;
                std::ranges::generate(row, [&] { return alpha ? top : random() & top; });
                av_write_image_line(row.data(), picture_->data, picture_->linesize, &format_, 0, y, channel,
                                    static_cast<int>(row.size()));
            }
        }
    }

    AVFrame& frame() const { return *picture_; }
    bool rgb() const { return (format_.flags & AV_PIX_FMT_FLAG_RGB) != 0; }

    double luma(int x, int y, bool limited) const {
        if (rgb()) return (299 * full(0, x, y) + 587 * full(1, x, y) + 114 * full(2, x, y)) / 1000;
        return limited ? std::clamp((scaled(0, x, y) - 16) * 255 / 219, 0.0, 255.0) : full(0, x, y);
    }

    double chroma(int channel, int x, int y, bool limited) const {
        double offset = (scaled(channel, x, y) - 128) * (limited ? 255.0 / 224 : 1);
        if (rgb())
            offset = (full(channel == 1 ? 2 : 0, x, y) - luma(x, y, false)) / (channel == 1 ? 1.772 : 1.402);
        return std::clamp(128 + offset, 0.0, 255.0);
    }

private:
    double stored(int channel, int x, int y) const {
        std::uint16_t value = 0;
        av_read_image_line(&value, const_cast<const std::uint8_t**>(picture_->data), picture_->linesize,
                           &format_, channel ? x >> format_.log2_chroma_w : x,
                           channel ? y >> format_.log2_chroma_h : y, channel, 1, 0);
        return value;
    }
    double full(int channel, int x, int y) const {
        return stored(channel, x, y) * 255 / ((1 << format_.comp[0].depth) - 1);
    }
    double scaled(int channel, int x, int y) const {
        return std::ldexp(stored(channel, x, y), 8 - format_.comp[0].depth);
    }

    av::Handle<AVFrame> picture_;
    const AVPixFmtDescriptor& format_;
};

void expectPixels(const Frame& frame, const RandomPicture& picture, bool limited) {
    for (int y = 0; y < frame.layout.size.height; ++y) {
        for (int x = 0; x < frame.layout.size.width; ++x) {
            const double luma = picture.luma(x, y, limited);
            ASSERT_NEAR(frame.lumaAt(x, y), frame.layout.deep ? luma : std::round(luma), 0.6 / 257)
                << x << "," << y;
            if (!frame.layout.color || x % 2 != 0 || y % 2 != 0) continue;
            const std::uint8_t* chroma = frame.chromaRow(y / 2);
            ASSERT_NEAR(chroma[x], picture.chroma(1, x, y, limited), frame.layout.deep ? 1 : 0.501);
            ASSERT_NEAR(chroma[x + 1], picture.chroma(2, x, y, limited), frame.layout.deep ? 1 : 0.501);
        }
    }
}

TEST(FrameConverter, FollowsTheDefinitionOfLumaInEveryFormat) {
    std::mt19937 random(1);
    FrameConverter converter;
    for (const std::string name :
         {"gray",     "gray10le", "gray16le", "gray16be", "ya8",         "yuv420p",     "yuvj420p",
          "yuv422p",  "yuvj422p", "yuv444p",  "yuv411p",  "yuv410p",     "yuv440p",     "yuva420p",
          "nv12",     "nv21",     "yuyv422",  "uyvy422",  "yuv420p10le", "yuv422p12le", "yuv444p16le",
          "p010le",   "rgb24",    "bgr24",    "rgba",     "argb",        "bgr0",        "gbrp",
          "gbrp12le", "rgb48le",  "rgb48be",  "rgba64be"}) {
        for (const AVColorRange range : {AVCOL_RANGE_UNSPECIFIED, AVCOL_RANGE_MPEG, AVCOL_RANGE_JPEG}) {
            const Size size{1 + static_cast<int>(random() % 150), 1 + static_cast<int>(random() % 20)};
            SCOPED_TRACE(
                fmt::format("{} {}x{}, range {}", name, size.width, size.height, static_cast<int>(range)));
            const RandomPicture picture(name.c_str(), size, random);
            picture.frame().color_range = range;
            const bool grey = name.starts_with("gray") || name == "ya8";
            const bool limited = range == AVCOL_RANGE_UNSPECIFIED ? !grey && !name.starts_with("yuvj")
                                                                  : range == AVCOL_RANGE_MPEG;
            const Frame frame = converter.convert(picture.frame(), allocateHostMemory, true);
            EXPECT_EQ(frame.layout.color, !grey);
            expectPixels(frame, picture, limited);
        }
    }
}

TEST(FrameConverter, ReadsRowsStoredBottomUp) {
    std::mt19937 random(2);
    const RandomPicture picture("bgr24", {37, 9}, random);
    picture.frame().data[0] += 8 * picture.frame().linesize[0];
    picture.frame().linesize[0] *= -1;
    expectPixels(FrameConverter().convert(picture.frame(), allocateHostMemory, true), picture, false);
}

// Turns the stored picture clockwise, a quarter at a time, and then mirrors it.
void expectTurned(const Frame& upright, const Frame& stored, int quarters, bool mirrored) {
    for (int y = 0; y < stored.layout.size.height; ++y) {
        for (int x = 0; x < stored.layout.size.width; ++x) {
            Box at{x, y, stored.layout.size.width, stored.layout.size.height};
            for (int i = 0; i < quarters; ++i) at = {at.height - 1 - at.top, at.left, at.height, at.width};
            if (mirrored) at.left = at.width - 1 - at.left;
            ASSERT_EQ(upright.layout.size, (Size{at.width, at.height}));
            ASSERT_EQ(upright.lumaAt(at.left, at.top), stored.lumaAt(x, y));
            ASSERT_EQ(upright.chromaRow(at.top / 2)[at.left | 1], stored.chromaRow(y / 2)[x | 1]);
        }
    }
}

TEST(FrameConverter, TurnsAndMirrorsByTheDisplayMatrix) {
    std::mt19937 random(3);
    for (int trial = 0; trial < 32; ++trial) {
        const int quarters = trial % 4;
        const bool mirrored = trial / 4 % 2 == 1;
        const Size size{2 + 2 * static_cast<int>(random() % 80), 2 + 2 * static_cast<int>(random() % 80)};
        const RandomPicture picture(trial < 16 ? "yuv420p" : "yuv420p10le", size, random);
        const Frame stored = FrameConverter().convert(picture.frame(), allocateHostMemory, true);
        auto* matrix = reinterpret_cast<std::int32_t*>(
            av_frame_new_side_data(&picture.frame(), AV_FRAME_DATA_DISPLAYMATRIX, 36)->data);
        av_display_rotation_set(matrix, 90 * quarters);
        av_display_matrix_flip(matrix, mirrored, 0);
        SCOPED_TRACE(trial);
        expectTurned(FrameConverter().convert(picture.frame(), allocateHostMemory, true), stored, quarters,
                     mirrored);
    }
}

}  // namespace
}  // namespace blobscope
