#include "media/pixel_rows.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>

// The loops are written for the compiler to vectorise. On x86 it also builds them for AVX2, and the loader
// picks; the thread sanitizer is not ready that early.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define VECTORISED
#endif

namespace blobscope {
namespace {

// BT.601 in thousandths, so that the sums are exact.
constexpr std::array<int, 3> lumaWeights{299, 587, 114};

// A loop vectorises only with a step that the compiler knows.
template <typename Loop>
void withConstantStep(int step, const Loop& loop) {
    switch (step) {
        case 1: return loop(std::integral_constant<int, 1>());
        case 2: return loop(std::integral_constant<int, 2>());
        case 4: return loop(std::integral_constant<int, 4>());
        default: return loop(step);
    }
}

template <typename Sample>
const Sample* as(const std::uint8_t* bytes) {
    return reinterpret_cast<const Sample*>(bytes);
}

// The stored value that stands for `level` on the 8-bit scale of limited range, and for white at full range.
float limitedLevel(Samples samples, int level) {
    return static_cast<float>(level << (samples.depth - 8 + samples.shift));
}

float fullLevel(Samples samples) {
    return static_cast<float>(((1 << samples.depth) - 1) << samples.shift);
}

template <typename Out>
Out rounded(float value) {
    constexpr int top = (1 << (8 * sizeof(Out))) - 1;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): negatives are clamped, and lround does not vectorise
    return static_cast<Out>(std::min(std::max(static_cast<int>(value + 0.5F), 0), top));
}

// Rounds (value - 16) * 255 / 219 exactly within 16 bits.
std::uint8_t toFullRange(std::uint8_t value) {
    value = value < 16 ? 16 : value;
    value = value > 235 ? 235 : value;
    const std::uint8_t above = value - 16;
    return above + static_cast<std::uint16_t>(above * 12 + 36) / 73;
}

void plainLuma(const std::uint8_t* in, Samples samples, int count, std::uint8_t* __restrict out) {
    withConstantStep(samples.step, [=](auto step) {
        if (samples.limitedRange) {
            for (int x = 0; x < count; ++x) out[x] = toFullRange(in[x * step]);
        } else {
            for (int x = 0; x < count; ++x) out[x] = in[x * step];
        }
    });
}

void deepLuma(const std::uint16_t* in, Samples samples, int count, std::uint16_t* __restrict out) {
    const float black = samples.limitedRange ? limitedLevel(samples, 16) : 0;
    const float gain = 65535 / (samples.limitedRange ? limitedLevel(samples, 219) : fullLevel(samples));
    withConstantStep(samples.step, [=](auto step) {
        for (int x = 0; x < count; ++x) out[x] = rounded<std::uint16_t>((in[x * step] - black) * gain);
    });
}

template <typename Sample>
void weighChannels(ChannelRows rows, Samples samples, int count, Sample* __restrict out) {
    const float gain = (sizeof(Sample) == 1 ? 255 : 65535) / fullLevel(samples) / 1000;
    const auto weigh = [=](const Sample* a, const Sample* b, const Sample* c, std::array<int, 3> weights,
                           auto step) {
        const auto [first, second, third] =
            std::array{static_cast<std::uint16_t>(weights[0]), static_cast<std::uint16_t>(weights[1]),
                       static_cast<std::uint16_t>(weights[2])};
        for (int x = 0; x < count; ++x) {
            const int sum = a[x * step] * first + b[x * step] * second + c[x * step] * third;
            // The extra half keeps the error of a float from deciding a tie.
            out[x] = rounded<Sample>((static_cast<float>(sum) + 0.5F) * gain);
        }
    };
    if (samples.step == 1) {
        weigh(as<Sample>(rows[0]), as<Sample>(rows[1]), as<Sample>(rows[2]), lumaWeights,
              std::integral_constant<int, 1>());
        return;
    }
    // Packed channels are neighbours, with green in the middle, and load together.
    std::array weights = lumaWeights;
    if (rows[0] > rows[2]) std::swap(weights[0], weights[2]);
    const Sample* pixel = as<Sample>(std::min(rows[0], rows[2]));
    if (samples.step == 3) {
        weigh(pixel, pixel + 1, pixel + 2, weights, std::integral_constant<int, 3>());
    } else {
        weigh(pixel, pixel + 1, pixel + 2, weights, std::integral_constant<int, 4>());
    }
}

// Rounds (value - 128) * 255 / 224 + 128 exactly within 16 bits.
std::uint8_t toFullChroma(std::uint8_t value) {
    const auto stretch = static_cast<std::uint8_t>(static_cast<std::uint16_t>(value * 31 + 176) / 224);
    const auto full = static_cast<std::int16_t>(value + stretch - 18);
    return std::min<std::int16_t>(std::max<std::int16_t>(full, 0), 255);
}

void plainChroma(ChannelRows rows, Samples samples, int count, std::uint8_t* __restrict out) {
    const std::uint8_t* blue = rows[1];
    const std::uint8_t* red = rows[2];
    if (samples.step == 2 && red == blue + 1) {
        std::memcpy(out, blue, 2 * static_cast<std::size_t>(count));
    } else {
        withConstantStep(samples.step, [=](auto step) {
            for (int x = 0; x < count; ++x) {
                out[2 * x] = blue[x * step];
                out[2 * x + 1] = red[x * step];
            }
        });
    }
    if (!samples.limitedRange) return;
    for (int x = 0; x < 2 * count; ++x) out[x] = toFullChroma(out[x]);
}

void deepChroma(ChannelRows rows, Samples samples, int count, std::uint8_t* __restrict out) {
    const float grey = limitedLevel(samples, 128);
    const float gain = 255 / (samples.limitedRange ? limitedLevel(samples, 224) : fullLevel(samples));
    const auto* blue = as<std::uint16_t>(rows[1]);
    const auto* red = as<std::uint16_t>(rows[2]);
    withConstantStep(samples.step, [=](auto step) {
        for (int x = 0; x < count; ++x) {
            out[2 * x] = rounded<std::uint8_t>((blue[x * step] - grey) * gain + 128);
            out[2 * x + 1] = rounded<std::uint8_t>((red[x * step] - grey) * gain + 128);
        }
    });
}

template <typename Sample>
void mixChroma(ChannelRows rows, Samples samples, int count, std::uint8_t* __restrict out) {
    const float gain = 255 / fullLevel(samples);
    const auto mix = [=](const Sample* reds, const Sample* greens, const Sample* blues, auto step) {
        for (int x = 0; x < count; ++x) {
            const float red = reds[x * step] * gain;
            const float green = greens[x * step] * gain;
            const float blue = blues[x * step] * gain;
            const float luma =
                (lumaWeights[0] * red + lumaWeights[1] * green + lumaWeights[2] * blue) * 0.001F;
            out[2 * x] = rounded<std::uint8_t>((blue - luma) * (500.0F / (1000 - lumaWeights[2])) + 128);
            out[2 * x + 1] = rounded<std::uint8_t>((red - luma) * (500.0F / (1000 - lumaWeights[0])) + 128);
        }
    };
    withConstantStep(samples.step, [=](auto step) {
        mix(as<Sample>(rows[0]), as<Sample>(rows[1]), as<Sample>(rows[2]), step);
    });
}

}  // namespace

VECTORISED void lumaFromYuv(const ChannelRows& rows, Samples samples, int count, std::uint8_t* luma) {
    if (samples.step == 1 && !samples.limitedRange && samples.depth % 8 == 0) {
        std::memcpy(luma, rows[0], static_cast<std::size_t>(count) * samples.depth / 8);
    } else if (samples.deep()) {
        deepLuma(as<std::uint16_t>(rows[0]), samples, count, reinterpret_cast<std::uint16_t*>(luma));
    } else {
        plainLuma(rows[0], samples, count, luma);
    }
}

VECTORISED void lumaFromRgb(const ChannelRows& rows, Samples samples, int count, std::uint8_t* luma) {
    if (samples.deep()) {
        weighChannels(rows, samples, count, reinterpret_cast<std::uint16_t*>(luma));
    } else {
        weighChannels(rows, samples, count, luma);
    }
}

VECTORISED void chromaFromYuv(const ChannelRows& rows, Samples samples, int count, std::uint8_t* pairs) {
    if (samples.deep()) {
        deepChroma(rows, samples, count, pairs);
    } else {
        plainChroma(rows, samples, count, pairs);
    }
}

VECTORISED void chromaFromRgb(const ChannelRows& rows, Samples samples, int count, std::uint8_t* pairs) {
    if (samples.deep()) {
        mixChroma<std::uint16_t>(rows, samples, count, pairs);
    } else {
        mixChroma<std::uint8_t>(rows, samples, count, pairs);
    }
}

}  // namespace blobscope
