#include "media/picture_file.hpp"

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/files.hpp"
#include "core/luma_weights.hpp"
#include "media/muxer.hpp"

namespace blobscope {
namespace {

template <typename FillRow>
void encodePng(const std::filesystem::path& path, AVPixelFormat format, Size size, const FillRow& fillRow) {
    const av::Handle<AVFrame> picture = av::newPicture(format, size);
    for (int y = 0; y < size.height; ++y) {
        fillRow(y, picture->data[0] + static_cast<std::ptrdiff_t>(y) * picture->linesize[0]);
    }

    const av::Handle<AVCodecContext> encoder = newEncoder(AV_CODEC_ID_PNG);
    encoder->pix_fmt = format;
    encoder->width = size.width;
    encoder->height = size.height;
    encoder->time_base = {1, 1};
    const av::Handle<AVPacket> packet = av::newPacket();
    const std::string failure = "cannot write " + path.string();
    av::check(avcodec_open2(encoder.get(), nullptr, av::Options{{"pred", "paeth"}}.get()), failure);
    av::check(avcodec_send_frame(encoder.get(), picture.get()), failure);
    av::check(avcodec_receive_packet(encoder.get(), packet.get()), failure);
    writeFileAtomically(
        path, {reinterpret_cast<const char*>(packet->data), static_cast<std::size_t>(packet->size)});
}

// 0 to 255. Always by BT.601, since that is how RGB is read.
std::array<double, 3> rgbAt(const Frame& frame, int x, int y) {
    constexpr LumaWeights weights = lumaWeightsOf(ColorMatrix::bt601);
    const double luma = frame.lumaAt(x, y);
    const std::uint8_t* chroma = frame.chromaRow(y / 2) + (x & ~1);
    const double blue = (chroma[0] - 128) * 2 * (1 - weights.blue);
    const double red = (chroma[1] - 128) * 2 * (1 - weights.red);
    const double green = -(weights.red * red + weights.blue * blue) / (1 - weights.red - weights.blue);
    // A colour that RGB cannot show gets paler, since clipping a channel would change its luma.
    double saturation = 1;
    for (const double offset : {red, green, blue}) {
        if (offset != 0) saturation = std::min(saturation, (offset > 0 ? 255 - luma : -luma) / offset);
    }
    return {luma + saturation * red, luma + saturation * green, luma + saturation * blue};
}

// Gives the place of the next sample.
std::uint8_t* putSample(std::uint8_t* place, double level, bool deep) {
    if (!deep) {
        *place = static_cast<std::uint8_t>(std::lround(level));
        return place + 1;
    }
    AV_WB16(place, static_cast<std::uint16_t>(std::lround(level * 257)));
    return place + 2;
}

}  // namespace

void writePng(const std::filesystem::path& path, Size size, std::span<const std::uint8_t> rgba) {
    const std::size_t rowBytes = 4 * static_cast<std::size_t>(size.width);
    encodePng(path, AV_PIX_FMT_RGBA, size,
              [&](int y, std::uint8_t* row) { std::memcpy(row, &rgba[y * rowBytes], rowBytes); });
}

void writePng(const std::filesystem::path& path, const Frame& frame) {
    const FrameLayout& layout = frame.layout;
    const AVPixelFormat grey = layout.deep ? AV_PIX_FMT_GRAY16BE : AV_PIX_FMT_GRAY8;
    const AVPixelFormat rgb = layout.deep ? AV_PIX_FMT_RGB48BE : AV_PIX_FMT_RGB24;
    encodePng(path, layout.color ? rgb : grey, layout.size, [&](int y, std::uint8_t* row) {
        for (int x = 0; x < layout.size.width; ++x) {
            if (layout.color) {
                for (const double level : rgbAt(frame, x, y)) row = putSample(row, level, layout.deep);
            } else {
                row = putSample(row, frame.lumaAt(x, y), layout.deep);
            }
        }
    });
}

}  // namespace blobscope
