// The signal is what a threshold cuts: luma, a colour distance, or a plane of differences, times 257.
// Kernels work it out as they go. Follows spans.cl.

#define WHITE 65535.0f

// These two mirror app/detect/signal.hpp.
enum { LUMA, COLOR_DISTANCE, PLANE, BITS };

typedef struct {
    int kind, width, height, spans, deep, color;
    float luma, blue, red, deepestShade;
} Formula;

#define SIGNAL_PARAMETERS const Formula formula, global const uchar16 *pixels, global const float16 *plane
#define SIGNAL formula, pixels, plane

INLINE float16 loadLuma(const Formula formula, global const uchar16* pixels, int index) {
    if (formula.deep) return convert_float16(((global const ushort16*)pixels)[index]);
    return convert_float16(pixels[index]) * 257.0f;
}

// Shade scales all three channels alike. So a pixel counts as it is or with the light brought back that
// makes it most like the colour, whichever is nearer. Luma counts half.
INLINE float16 colorDistance(const Formula formula, global const uchar16* pixels, int span, int y) {
    const int chromaStart = formula.height * formula.spans << formula.deep;
    const float16 pairs =
        formula.color ? convert_float16(pixels[chromaStart + y / 2 * formula.spans + span]) - 128.0f : 0.0f;
    const float16 luma = loadLuma(formula, pixels, y * formula.spans + span) * 0.5f;
    const float16 blue = pairs.s0022446688aaccee * 257.0f;
    const float16 red = pairs.s1133557799bbddff * 257.0f;
    const float3 target = (float3)(formula.luma * 0.5f, formula.blue, formula.red);
    const float targetPower = target.x * target.x + target.y * target.y + target.z * target.z;
    const float16 power = luma * luma + blue * blue + red * red;
    const float16 overlap = luma * target.x + blue * target.y + red * target.z;
    const float16 relight = lower(higher(overlap / (power + 1), 1.0f), 1 / formula.deepestShade);
    return sqrt(higher(targetPower + relight * (relight * power - 2 * overlap), 0.0f));
}

INLINE float16 loadSignal(SIGNAL_PARAMETERS, int span, int y) {
    const int index = y * formula.spans + span;
    if (formula.kind == PLANE) return plane[index];
    if (formula.kind == BITS) return unpackBits(((global const ushort*)plane)[index]) ? WHITE : 0.0f;
    if (formula.kind == COLOR_DISTANCE) return colorDistance(formula, pixels, span, y);
    return loadLuma(formula, pixels, index);
}

kernel void cutSignal(SIGNAL_PARAMETERS, float below, float above, global const ushort* region,
                      global ushort* mask) {
    const int y = get_global_id(1);
    FOR_EACH_COLUMN(span, formula.spans) {
        const float16 values = loadSignal(SIGNAL, span, y);
        const int index = y * formula.spans + span;
        mask[index] = packBits((values < below) | (values > above)) & region[index];
    }
}

INLINE float lowestLane(float16 values) {
    const float8 eight = fmin(values.lo, values.hi);
    const float4 four = fmin(eight.lo, eight.hi);
    return fmin(fmin(four.x, four.y), fmin(four.z, four.w));
}

// NAN outside the region. `seed` picks the pixel, scattered so that no pattern in the picture fools it.
INLINE float sampleTile(SIGNAL_PARAMETERS, global const ushort* region, int2 first, int2 end, uint seed) {
    uint hash = (seed + 1) * 2654435761u;
    hash = (hash ^ hash >> 15) * 2246822519u;
    const int x = first.x * 16 + (hash >> 20) % (min(end.x * 16, formula.width) - first.x * 16);
    const int y = first.y + (hash >> 8 & 4095) % (end.y - first.y);
    if (!(region[y * formula.spans + x / 16] >> x % 16 & 1)) return NAN;
    return laneOf(loadSignal(SIGNAL, x / 16, y), x % 16);
}

// For each tile of `shape` spans and rows: its lowest and highest value in every `rowStep`-th row, and
// two samples.
kernel void surveySignal(SIGNAL_PARAMETERS, global const ushort* region, int2 shape, int rowStep, int columns,
                         global float4* tiles) {
    FOR_EACH_COLUMN(column, columns) {
        const int2 first = (int2)(column, get_global_id(1)) * shape;
        const int2 end = min(first + shape, (int2)(formula.spans, formula.height));
        float16 lowest = INFINITY;
        float16 highest = -INFINITY;
        for (int y = first.y; y < end.y; y += rowStep) {
            for (int span = first.x; span < end.x; ++span) {
                const float16 values = loadSignal(SIGNAL, span, y);
                const int16 counts = unpackBits(region[y * formula.spans + span]);
                lowest = (counts & (values < lowest)) ? values : lowest;
                highest = (counts & (values > highest)) ? values : highest;
            }
        }
        const int tile = get_global_id(1) * columns + column;
        tiles[tile] = (float4)(lowestLane(lowest), -lowestLane(-highest),
                               sampleTile(SIGNAL, region, first, end, 2 * tile),
                               sampleTile(SIGNAL, region, first, end, 2 * tile + 1));
    }
}

// Evenly spaced rows of the signal as bytes, with `black` at 0.
kernel void paintSignal(SIGNAL_PARAMETERS, float black, float scale, global uchar16* rows) {
    const int row = get_global_id(1);
    const int y = (2 * row + 1) * formula.height / (2 * (int)get_global_size(1));
    FOR_EACH_COLUMN(span, formula.spans) {
        const float16 grey = (loadSignal(SIGNAL, span, y) - black) * scale + 0.5f;
        rows[row * formula.spans + span] = convert_uchar16(convert_int16(higher(lower(grey, 255.0f), 0.0f)));
    }
}
