// The time to turn a decoded 1080p picture into a Frame, beside a plain copy of its luma.
#include <benchmark/benchmark.h>

extern "C" {
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <cstring>

#include "media/frame_converter.hpp"
#include "media/orientation.hpp"
#include "media/source.hpp"

namespace blobscope {
namespace {

constexpr Size benchSize{1920, 1080};

FrameAllocator reusedMemory() {
    return [memory = allocateHostMemory(4 * benchSize.area())](std::size_t) { return memory; };
}

void copyLuma(benchmark::State& state) {
    const std::vector<std::uint8_t> from(benchSize.area(), 1);
    std::vector<std::uint8_t> to(benchSize.area());
    while (state.KeepRunning()) benchmark::DoNotOptimize(std::memcpy(to.data(), from.data(), from.size()));
}

void convert(benchmark::State& state, const char* format, bool color = false, bool turned = false) {
    const av::Handle<AVFrame> picture = av::newPicture(av_get_pix_fmt(format), benchSize);
    for (const AVBufferRef* buffer : picture->buf) {
        if (buffer) std::fill_n(buffer->data, buffer->size, 1);
    }
    setOrientation(*picture, {.transpose = turned, .mirrorX = turned});
    const FrameAllocator allocate = reusedMemory();
    FrameConverter converter;
    while (state.KeepRunning()) benchmark::DoNotOptimize(converter.convert(*picture, allocate, color));
}

void drawDemo(benchmark::State& state) {
    const auto demo = openSource("demo", {});
    const FrameAllocator allocate = reusedMemory();
    while (state.KeepRunning()) benchmark::DoNotOptimize(demo->read(allocate, true));
}

BENCHMARK(copyLuma);
BENCHMARK_CAPTURE(convert, gray, "gray");
BENCHMARK_CAPTURE(convert, yuv420p, "yuv420p");
BENCHMARK_CAPTURE(convert, yuv420p_color, "yuv420p", true);
BENCHMARK_CAPTURE(convert, yuvj420p, "yuvj420p");
BENCHMARK_CAPTURE(convert, yuvj420p_color, "yuvj420p", true);
BENCHMARK_CAPTURE(convert, nv12_color, "nv12", true);
BENCHMARK_CAPTURE(convert, yuv422p_color, "yuv422p", true);
BENCHMARK_CAPTURE(convert, yuv420p_turned, "yuv420p", false, true);
BENCHMARK_CAPTURE(convert, yuv420p10, "yuv420p10le");
BENCHMARK_CAPTURE(convert, yuyv422, "yuyv422");
BENCHMARK_CAPTURE(convert, yuyv422_color, "yuyv422", true);
BENCHMARK_CAPTURE(convert, bgr24, "bgr24");
BENCHMARK_CAPTURE(convert, bgr24_color, "bgr24", true);
BENCHMARK_CAPTURE(convert, rgba, "rgba");
BENCHMARK(drawDemo);

}  // namespace
}  // namespace blobscope

BENCHMARK_MAIN();
