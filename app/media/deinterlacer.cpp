// Goal: a moving subject has one outline, and not a comb of two.
// Method: the first field stays. A sample of the second is held between those above and below it (a vertical
// median), which leaves still edges as they are and removes what has moved. Filters that look at other frames
// keep more fine detail, but would make a frame depend on how it was reached, and delay a live source.
#include "media/deinterlacer.hpp"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <cstring>

namespace blobscope {
namespace {

template <typename Sample>
void holdBetween(const std::uint8_t* above, const std::uint8_t* below, std::size_t bytes, std::uint8_t* row) {
    const auto* a = reinterpret_cast<const Sample*>(above);
    const auto* b = reinterpret_cast<const Sample*>(below);
    auto* __restrict samples = reinterpret_cast<Sample*>(row);
    for (std::size_t x = 0; x < bytes / sizeof(Sample); ++x) {
        const Sample low = a[x] < b[x] ? a[x] : b[x];
        const Sample high = a[x] < b[x] ? b[x] : a[x];
        const Sample raised = samples[x] < low ? low : samples[x];
        samples[x] = raised > high ? high : raised;
    }
}

}  // namespace

const AVFrame& Deinterlacer::apply(const AVFrame& picture, av::FirstField first) {
    if (first == av::FirstField::none) return picture;
    const auto format = static_cast<AVPixelFormat>(picture.format);
    const AVPixFmtDescriptor& layout = *av_pix_fmt_desc_get(format);
    av::reservePicture(result_, format, {picture.width, picture.height});
    const auto hold = layout.comp[0].depth > 8 ? holdBetween<std::uint16_t> : holdBetween<std::uint8_t>;
    const int secondField = first == av::FirstField::top ? 1 : 0;

    for (int plane = 0; plane < av_pix_fmt_count_planes(format); ++plane) {
        const int rows = AV_CEIL_RSHIFT(picture.height, plane == 1 || plane == 2 ? layout.log2_chroma_h : 0);
        const auto bytes = static_cast<std::size_t>(av_image_get_linesize(format, picture.width, plane));
        const auto rowOf = [&](const AVFrame& frame, std::ptrdiff_t y) {
            return frame.data[plane] + y * frame.linesize[plane];
        };
        for (int y = 0; y < rows; ++y) {
            std::memcpy(rowOf(*result_, y), rowOf(picture, y), bytes);
            if (y % 2 != secondField || rows == 1) continue;
            hold(rowOf(picture, y > 0 ? y - 1 : y + 1), rowOf(picture, y + 1 < rows ? y + 1 : y - 1), bytes,
                 rowOf(*result_, y));
        }
    }
    return *result_;
}

}  // namespace blobscope
