#include "media/frame_converter.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "core/error.hpp"
#include "media/orientation.hpp"
#include "media/pixel_rows.hpp"

namespace blobscope {
namespace {

const AVPixFmtDescriptor& formatOf(const AVFrame& picture) {
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
}

bool isRgb(const AVPixFmtDescriptor& format) {
    return (format.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) != 0;
}

bool isGrey(const AVPixFmtDescriptor& format) {
    return format.nb_components < 3 && !isRgb(format);
}

bool hasAlpha(const AVPixFmtDescriptor& format) {
    return (format.flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
}

int bytesPerSample(const AVComponentDescriptor& channel) {
    return channel.depth > 8 ? 2 : 1;
}

// Whether every value has a byte or a native 16-bit word to itself, at even steps.
bool isDirectlyReadable(const AVFrame& picture) {
    const AVPixFmtDescriptor& format = formatOf(picture);
    constexpr int packedOddly =
        AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_FLOAT;
    if ((format.flags & packedOddly) != 0 || picture.format == AV_PIX_FMT_XYZ12 ||
        picture.format == AV_PIX_FMT_UYYVYY411) {
        return false;
    }
    const bool nativeOrder =
        ((format.flags & AV_PIX_FMT_FLAG_BE) != 0) == (std::endian::native == std::endian::big);
    const AVComponentDescriptor& first = format.comp[0];
    return std::ranges::all_of(
        std::span(format.comp, isGrey(format) ? 1 : 3), [&](const AVComponentDescriptor& channel) {
            if (channel.depth != first.depth || channel.shift != first.shift) return false;
            if (channel.depth == 8) return channel.shift == 0;
            return channel.depth > 8 && channel.depth + channel.shift <= 16 && nativeOrder;
        });
}

// A directly readable format that loses nothing.
AVPixelFormat readableTwin(const AVPixFmtDescriptor& format) {
    const bool bayer = (format.flags & AV_PIX_FMT_FLAG_BAYER) != 0;
    const bool deep = bayer ? av_get_bits_per_pixel(&format) > 8 : format.comp[0].depth > 8;
    if (hasAlpha(format)) {
        if (isGrey(format)) return deep ? AV_PIX_FMT_YA16 : AV_PIX_FMT_YA8;
        if (isRgb(format)) return deep ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA;
        return deep ? AV_PIX_FMT_YUVA444P16 : AV_PIX_FMT_YUVA444P;
    }
    if (isGrey(format)) return deep ? AV_PIX_FMT_GRAY16 : AV_PIX_FMT_GRAY8;
    if (isRgb(format)) return deep ? AV_PIX_FMT_RGB48 : AV_PIX_FMT_RGB24;
    return deep ? AV_PIX_FMT_YUV444P16 : AV_PIX_FMT_YUV444P;
}

bool hasLimitedRange(const AVFrame& picture) {
    const AVPixFmtDescriptor& format = formatOf(picture);
    if (isRgb(format)) return false;
    if (picture.color_range != AVCOL_RANGE_UNSPECIFIED) return picture.color_range == AVCOL_RANGE_MPEG;
    return !isGrey(format) && !std::string_view(format.name).starts_with("yuvj");
}

ColorMatrix matrixOf(const AVFrame& picture) {
    if (isRgb(formatOf(picture))) return ColorMatrix::bt601;
    switch (picture.colorspace) {
        case AVCOL_SPC_BT709: return ColorMatrix::bt709;
        case AVCOL_SPC_BT2020_NCL:
        case AVCOL_SPC_BT2020_CL: return ColorMatrix::bt2020;
        default: return ColorMatrix::bt601;
    }
}

Samples samplesOf(const AVComponentDescriptor& channel, bool limitedRange) {
    return {.step = channel.step / bytesPerSample(channel),
            .depth = channel.depth,
            .shift = channel.shift,
            .limitedRange = limitedRange};
}

ChannelRows rowsAt(const AVFrame& picture, const AVPixFmtDescriptor& format, int y) {
    ChannelRows rows{};
    for (int i = 0; i < (isGrey(format) ? 1 : 3); ++i) {
        const AVComponentDescriptor& channel = format.comp[i];
        const std::ptrdiff_t row = i == 0 ? y : y >> format.log2_chroma_h;
        rows[i] = picture.data[channel.plane] + row * picture.linesize[channel.plane] + channel.offset;
    }
    return rows;
}

void fillLuma(const Frame& frame, const AVFrame& picture, bool limitedRange, Orientation orientation) {
    const AVPixFmtDescriptor& format = formatOf(picture);
    const Samples samples = samplesOf(format.comp[0], limitedRange);
    const auto convertRow = isRgb(format) ? lumaFromRgb : lumaFromYuv;
    const Plane plane{frame.lumaRow(0), frame.layout.pitch() * bytesPerSample(format.comp[0]),
                      samples.deep()};
    fillUpright(plane, {picture.width, picture.height}, orientation, [&](int y, std::uint8_t* row) {
        convertRow(rowsAt(picture, format, y), samples, picture.width, row);
    });
}

void fillAlpha(const Frame& alpha, const AVFrame& picture, Orientation orientation) {
    const AVPixFmtDescriptor& format = formatOf(picture);
    const AVComponentDescriptor& channel = format.comp[format.nb_components - 1];
    const Samples samples = samplesOf(channel, false);
    const Plane plane{alpha.lumaRow(0), alpha.layout.pitch() * bytesPerSample(channel), samples.deep()};
    fillUpright(
        plane, {picture.width, picture.height}, orientation, [&](std::ptrdiff_t y, std::uint8_t* row) {
            lumaFromYuv({picture.data[channel.plane] + y * picture.linesize[channel.plane] + channel.offset},
                        samples, picture.width, row);
        });
}

// Each 2x2 block takes the colour of its first pixel.
void fillChroma(const Frame& frame, const AVFrame& picture, bool limitedRange, Orientation orientation) {
    const AVPixFmtDescriptor& format = formatOf(picture);
    Samples samples = samplesOf(format.comp[1], limitedRange);
    if (format.log2_chroma_w == 0) samples.step *= 2;
    const int repeats = std::max((1 << format.log2_chroma_w) / 2, 1);
    const auto convertRow = isRgb(format) ? chromaFromRgb : chromaFromYuv;
    const Size stored = orientation.apply(frame.layout.chromaSize());
    fillUpright(
        {frame.chromaRow(0), frame.layout.pitch(), true}, stored, orientation, [&](int y, std::uint8_t* row) {
            convertRow(rowsAt(picture, format, 2 * y), samples, (stored.width + repeats - 1) / repeats, row);
            if (repeats == 1) return;
            auto* pairs = reinterpret_cast<std::uint16_t*>(row);
            for (int x = stored.width - 1; x > 0; --x) pairs[x] = pairs[x / repeats];
        });
}

// Scaling to an even size leaves an aspect of nearly 1, and some files hold one that is no shape at all.
double uprightPixelAspect(const AVFrame& picture) {
    const double aspect = av_q2d(picture.sample_aspect_ratio);
    if (!(aspect >= 0.1 && aspect <= 10) || std::abs(aspect - 1) < 0.005) return 1;
    return orientationOf(picture).transpose ? 1 / aspect : aspect;
}

}  // namespace

Frame FrameConverter::convert(const AVFrame& picture, const FrameAllocator& allocate, bool color) {
    Frame frame = convertLayers(picture, allocate, color);
    if (hasAlpha(formatOf(picture))) layOverBackdrop(frame, alpha_, backdrop_);
    return frame;
}

void FrameConverter::settleBackdrop(const AVFrame& picture) {
    if (!hasAlpha(formatOf(picture))) return;
    const Frame frame = convertLayers(picture, allocateHostMemory, false);
    backdrop_ = chooseBackdrop(frame, alpha_);
}

Frame FrameConverter::convertLayers(const AVFrame& picture, const FrameAllocator& allocate, bool color) {
    const Clock::time_point decodedAt = Clock::now();
    const AVFrame& readable = deinterlacer_.apply(isDirectlyReadable(picture) ? picture : unpack(picture),
                                                  av::firstFieldOf(picture));
    const AVPixFmtDescriptor& format = formatOf(readable);
    const Orientation orientation = orientationOf(picture);
    const bool limitedRange = hasLimitedRange(picture);

    Frame frame = makeFrame({.size = uprightSize(picture),
                             .deep = format.comp[0].depth > 8,
                             .color = color && !isGrey(format),
                             .matrix = matrixOf(picture)},
                            allocate);
    frame.decodedAt = decodedAt;
    frame.pixelAspect = uprightPixelAspect(picture);
    fillLuma(frame, readable, limitedRange, orientation);
    if (frame.layout.color) fillChroma(frame, readable, limitedRange, orientation);
    if (hasAlpha(format)) {
        const FrameLayout layout{.size = frame.layout.size, .deep = frame.layout.deep};
        if (alpha_.layout != layout) alpha_ = makeFrame(layout);
        fillAlpha(alpha_, readable, orientation);
    }
    return frame;
}

const AVFrame& FrameConverter::unpack(const AVFrame& picture) {
    const AVPixFmtDescriptor& format = formatOf(picture);
    const AVPixelFormat twin = readableTwin(format);
    av::reservePicture(unpacked_, twin, {picture.width, picture.height});
    unpacker_.reset(sws_getCachedContext(
        unpacker_.release(), picture.width, picture.height, static_cast<AVPixelFormat>(picture.format),
        picture.width, picture.height, twin, SWS_POINT | SWS_ACCURATE_RND, nullptr, nullptr, nullptr));
    if (!unpacker_) throw Error("cannot read pixels of the format {}; convert the source", format.name);
    av::check(sws_scale(unpacker_.get(), picture.data, picture.linesize, 0, picture.height, unpacked_->data,
                        unpacked_->linesize),
              "cannot convert a picture");
    return *unpacked_;
}

Size uprightSize(const AVFrame& picture) {
    return orientationOf(picture).apply({picture.width, picture.height});
}

}  // namespace blobscope
