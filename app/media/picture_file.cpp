#include "media/picture_file.hpp"

extern "C" {
#include <libavutil/intreadwrite.h>
}

#include <cstring>

#include "core/files.hpp"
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

}  // namespace

void writePng(const std::filesystem::path& path, Size size, std::span<const std::uint8_t> rgba) {
    const std::size_t rowBytes = 4 * static_cast<std::size_t>(size.width);
    encodePng(path, AV_PIX_FMT_RGBA, size,
              [&](int y, std::uint8_t* row) { std::memcpy(row, &rgba[y * rowBytes], rowBytes); });
}

void writePng(const std::filesystem::path& path, const Frame& frame) {
    const Size size = frame.layout.size;
    if (frame.layout.deep) {
        encodePng(path, AV_PIX_FMT_GRAY16BE, size, [&](int y, std::uint8_t* row) {
            const auto* samples = frame.lumaRow<std::uint16_t>(y);
            for (int x = 0; x < size.width; ++x) AV_WB16(row + 2 * x, samples[x]);
        });
    } else {
        encodePng(path, AV_PIX_FMT_GRAY8, size,
                  [&](int y, std::uint8_t* row) { std::memcpy(row, frame.lumaRow(y), size.width); });
    }
}

}  // namespace blobscope
