#include "media/tiff_reader.hpp"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/frame.hpp"
#include "media/exif.hpp"
#include "media/tiff_samples.hpp"

namespace blobscope {
namespace {

template <typename Sample>
Sample* planeRow(const AVFrame& picture, int plane, std::ptrdiff_t y) {
    return reinterpret_cast<Sample*>(picture.data[plane] + y * picture.linesize[plane]);
}

// What is no number becomes black.
template <typename Sample>
void scaleRow(std::span<const float> values, float black, float white, Sample* __restrict out) {
    constexpr float top = std::numeric_limits<Sample>::max();
    const float gain = top / (white - black);
    for (std::size_t x = 0; x < values.size(); ++x) {
        const float level = (values[x] - black) * gain + 0.5F;
        const float raised = level > 0 ? level : 0;
        out[x] = static_cast<Sample>(raised < top ? raised : top);
    }
}

// The sample that fills each plane of a GRAY, GBRP or GBRAP picture.
std::vector<int> planeSamples(const TiffFormat& format, std::optional<int> chosen) {
    const bool rgb = format.meaning == TiffFormat::Meaning::rgb && !chosen;
    std::vector<int> samples =
        rgb ? std::vector{1, 2, 0} : std::vector(format.alpha ? 3 : 1, chosen.value_or(0));
    if (format.alpha) samples.push_back(format.samples - 1);
    return samples;
}

av::Handle<AVFrame> readSamples(const TiffFile& file, std::uint64_t follower, std::optional<int> chosen,
                                const TiffScale& scale) {
    const TiffFormat format = file.format();
    file.expect(chosen.value_or(0) < format.channels());
    TiffSamples stored(file, follower);
    const std::vector<int> samples = planeSamples(format, chosen);
    const bool deep = format.bits > 8;
    AVPixelFormat pixels = deep ? AV_PIX_FMT_GRAY16 : AV_PIX_FMT_GRAY8;
    if (samples.size() == 3) pixels = deep ? AV_PIX_FMT_GBRP16 : AV_PIX_FMT_GBRP;
    if (samples.size() == 4) pixels = deep ? AV_PIX_FMT_GBRAP16 : AV_PIX_FMT_GBRAP;
    av::Handle<AVFrame> picture = av::newPicture(pixels, format.size);

    for (int plane = 0; plane < std::ssize(samples); ++plane) {
        const bool alpha = plane == 3;
        const float levels = std::ldexp(1.0F, format.bits);
        float black = format.number == TiffFormat::Number::integer ? -levels / 2 : 0;
        float white = format.number == TiffFormat::Number::real ? 1 : black + levels - 1;
        if (!alpha && !format.hasSetRange()) std::tie(black, white) = std::pair(scale.black, scale.white);
        if (!alpha && format.meaning == TiffFormat::Meaning::invertedGrey) std::swap(black, white);
        for (int y = 0; y < format.size.height; ++y) {
            const std::span<const float> row = stored.row(y, samples[plane]);
            if (deep) {
                scaleRow(row, black, white, planeRow<std::uint16_t>(*picture, plane, y));
            } else {
                scaleRow(row, black, white, planeRow<std::uint8_t>(*picture, plane, y));
            }
        }
    }
    return picture;
}

// Palettes, JPEG, CMYK and the rest, at 8 bits a channel.
av::Handle<AVFrame> readAsRgb(const TiffFile& file, std::uint64_t follower) {
    const Size size = file.format().size;
    checkPictureSize(size);
    file.expect(follower == 0);
    av::Handle<AVFrame> picture = av::newPicture(AV_PIX_FMT_BGR32, size);
    picture->linesize[0] = 4 * size.width;  // libtiff leaves no room between rows
    // Asking for the file's own orientation leaves the rows as stored.
    file.expect(TIFFReadRGBAImageOriented(file.get(), size.width, size.height,
                                          planeRow<std::uint32_t>(*picture, 0, 0),
                                          file.field(TIFFTAG_ORIENTATION), 1) != 0);
    return picture;
}

av::Handle<AVFrame> readPage(const TiffPage& page, std::optional<int> sample, const TiffScale& scale) {
    const TiffFile file(page);
    av::Handle<AVFrame> picture = file.format().meaning == TiffFormat::Meaning::other
                                      ? readAsRgb(file, page.follower)
                                      : readSamples(file, page.follower, sample, scale);
    setOrientation(*picture, fromOrientationTag(file.field(TIFFTAG_ORIENTATION)));
    const auto across = file.field<float>(TIFFTAG_XRESOLUTION);
    const auto down = file.field<float>(TIFFTAG_YRESOLUTION);
    if (across > 0 && down > 0) picture->sample_aspect_ratio = av_d2q(down / across, 10'000);
    return picture;
}

template <typename Sample>
void keepExtremes(const AVFrame& projection, const AVFrame& slice, bool darkest) {
    const auto format = static_cast<AVPixelFormat>(slice.format);
    for (int plane = 0; plane < av_pix_fmt_count_planes(format); ++plane) {
        const std::size_t count = av_image_get_linesize(format, slice.width, plane) / sizeof(Sample);
        for (int y = 0; y < slice.height; ++y) {
            auto* kept = planeRow<Sample>(projection, plane, y);
            std::transform(kept, kept + count, planeRow<Sample>(slice, plane, y), kept,
                           [=](Sample a, Sample b) { return darkest ? std::min(a, b) : std::max(a, b); });
        }
    }
}

}  // namespace

av::Handle<AVFrame> readTiffImage(const TiffImage& image, const TiffScale& scale) {
    av::Handle<AVFrame> projection = readPage(image.slices.front(), image.sample, scale);
    const bool deep = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(projection->format))->comp[0].depth > 8;
    for (const TiffPage& page : std::span(image.slices).subspan(1)) {
        const av::Handle<AVFrame> slice = readPage(page, image.sample, scale);
        if (slice->format != projection->format || slice->width != projection->width ||
            slice->height != projection->height)
            throw Error("the slices of {} differ in size or depth", page.path);
        (deep ? keepExtremes<std::uint16_t> : keepExtremes<std::uint8_t>)(*projection, *slice,
                                                                          scale.darkSubjects);
    }
    return projection;
}

}  // namespace blobscope
