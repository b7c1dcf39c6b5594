// The background: a float for each pixel, and for each span the seconds that a subject has covered it.
// Follows signal.cl.

// The median of `count` pictures, each times its gain, for a band of rows from `top` down.
// The bands lie one after the other in `pixels`, `bandHeight` rows each.
kernel void startBackground(const Formula formula, global const uchar16* pixels, global const float* gains,
                            int count, int top, int bandHeight, global float16* background,
                            global float* covered) {
    const int row = get_global_id(1);
    FOR_EACH_COLUMN(span, formula.spans) {
        float16 values[MOST_SAMPLES];
        for (int i = 0; i < count; ++i) {
            const float16 luma = loadLuma(formula, pixels, (i * bandHeight + row) * formula.spans + span);
            values[i] = luma < WHITE ? luma * gains[i] : luma;
        }
        // Settling the median bit by bit takes no sorting.
        float16 median = 0;
        for (int bit = 1 << 15; bit > 0; bit >>= 1) {
            const float16 guess = median + (float)bit;
            float16 below = 0;
            for (int i = 0; i < count; ++i) below += values[i] < guess ? (float16)1 : 0;
            median = below <= 0.5f * count ? guess : median;
        }
        background[(top + row) * formula.spans + span] = median;
        covered[(top + row) * formula.spans + span] = 0;
    }
}

// Whether the mask has a pixel in the span or about `margin` (at most 16) from it.
INLINE bool nearSubject(const Formula formula, global const ushort* mask, int span, int y, int margin) {
    uint near = 0;
    for (int step = -1; step <= 1; ++step) {
        global const ushort* row = mask + clamp(y + step * margin, 0, formula.height - 1) * formula.spans;
        near |= row[span];
        if (span > 0) near |= row[span - 1] >> (16 - margin);
        if (span + 1 < formula.spans) near |= row[span + 1] & ((1 << margin) - 1);
    }
    return near != 0;
}

// Mirrors app/detect/background_model.hpp.
typedef struct {
    float elapsed, holdTime, rate, ghostRate, ghostSide, noise;
    int margin;
} Learning;

// Takes on the present light everywhere, and moves towards the frame away from subjects.
kernel void learnBackground(const Formula formula, global const uchar16* pixels, global float16* background,
                            global float* covered, global const ushort* mask, const Learning learning) {
    const int y = get_global_id(1);
    FOR_EACH_COLUMN(span, formula.spans) {
        const int index = y * formula.spans + span;
        const float time =
            nearSubject(formula, mask, span, y, learning.margin) ? covered[index] + learning.elapsed : 0;
        const bool absorb = time > learning.holdTime;
        covered[index] = absorb ? 0 : time;

        const float16 expected = lit(formula, background[index]);
        const float16 luma = loadLuma(formula, pixels, index);
        const float16 change = luma - (luma < WHITE ? expected : lower(expected, WHITE));
        // Drift is small. Whatever is large and yet no subject gets in only slowly.
        const float16 drift =
            higher(lower(change, learning.noise), -learning.noise) * (time > 0 ? 0 : learning.rate);
        const float16 step =
            change * learning.ghostSide > learning.noise ? change * learning.ghostRate : drift;
        background[index] = expected + (absorb ? change : step);
    }
}

// The frame becomes the background wherever the mask is set.
kernel void adoptFrame(const Formula formula, global const uchar16* pixels, global float16* background,
                       global const ushort* mask) {
    FOR_EACH_COLUMN(span, formula.spans) {
        const int index = get_global_id(1) * formula.spans + span;
        if (!mask[index]) continue;
        const float16 unlit = (loadLuma(formula, pixels, index) - formula.offset) / formula.gain;
        background[index] = unpackBits(mask[index]) ? unlit : background[index];
    }
}

// Multiplies by a coarse grid of gains, which runs on in straight lines between and beyond its cells.
kernel void relightBackground(const Formula formula, global float* background, global const float* gains,
                              int2 grid) {
    const int y = get_global_id(1);
    FOR_EACH_COLUMN(x, formula.width) {
        const float2 place =
            ((float2)(x, y) + 0.5f) * convert_float2(grid) / (float2)(formula.width, formula.height) - 0.5f;
        const int2 cell = clamp(convert_int2(place), (int2)0, grid - 2);
        const float2 part = place - convert_float2(cell);
        global const float* corner = gains + cell.y * grid.x + cell.x;
        const float2 pair = vload2(0, corner) * (1 - part.y) + vload2(0, corner + grid.x) * part.y;
        background[y * formula.spans * 16 + x] *= pair.x * (1 - part.x) + pair.y * part.x;
    }
}

// The background and its covered time at a list of pixels.
kernel void probeBackground(global const float* background, global const float* covered,
                            global const int* places, int count, global float2* out) {
    FOR_EACH_COLUMN(i, count) out[i] = (float2)(background[places[i]], covered[places[i] / 16]);
}
