// The background model's passes over pixels. Follows cells.cl.

// Beyond the picture's width, the last pixel repeats.
INLINE float16 loadFrame(const Layout layout, global const uchar16* pixels, int span, int y) {
    const int index = y * layout.spans + span;
    const float16 luma = layout.deep ? convert_float16(((global const ushort16*)pixels)[index]) / 257.0f
                                     : convert_float16(loadBytes((global const uchar*)pixels, index));
    const int left = layout.width - span * 16;
    return left >= 16 ? luma : SPAN_LANES < left ? luma : laneOf(luma, max(left - 1, 0));
}

// Blue and red in turn, about 0.
INLINE float16 loadChroma(const Layout layout, global const uchar16* pixels, int span, int y) {
    const int start = layout.height * layout.spans << layout.deep;
    const float16 pairs =
        convert_float16(loadBytes((global const uchar*)pixels, start + y / 2 * layout.spans + span)) - 128.0f;
    const int left = (layout.width + 1) / 2 * 2 - span * 16;
    if (left >= 16) return pairs;
    const float2 last = (float2)(laneOf(pairs, left - 2), laneOf(pairs, left - 1));
    return SPAN_LANES < left ? pairs : last.s0101010101010101;
}

// A GPU moves aligned spans much faster, and they are aligned until the camera moves.
INLINE float16 loadSpan(global const float* at, bool aligned) {
    return aligned ? *(global const float16*)at : vload16(0, at);
}

INLINE void storeSpan(float16 values, global float* at, bool aligned) {
    if (aligned) {
        *(global float16*)at = values;
    } else {
        vstore16(values, 0, at);
    }
}

INLINE float16 loadGround(const Layout layout, const Camera camera, global const float* ground, int span,
                          int y) {
    const float2 whole = floor((float2)(camera.shiftX, camera.shiftY));
    const float2 part = (float2)(camera.shiftX, camera.shiftY) - whole;
    global const float* at =
        ground + layout.groundOrigin + (y + (int)whole.y) * layout.groundPitch + span * 16 + (int)whole.x;
    if (part.x == 0 && part.y == 0) return loadSpan(at, whole.x == 0);
    const float16 upper = vload16(0, at) * (1 - part.x) + vload16(0, at + 1) * part.x;
    at += layout.groundPitch;
    const float16 below = vload16(0, at) * (1 - part.x) + vload16(0, at + 1) * part.x;
    return upper * (1 - part.y) + below * part.y;
}

// What the ground should look like in this frame; the frame itself where the ground is unknown.
INLINE float16 expectedLuma(const Camera camera, float band, float16 ground, float16 luma) {
    const float16 lit = ground * (camera.gain * band) + camera.offset * band;
    return ground == ground ? lower(lit, BRIGHTEST) : luma;
}

#define ADD(a, b) ((a) + (b))
// Stores one value for each cell of a span, from a value for each pair of its pixels.
#define STORE_CELLS(combine, pairs, scale, to)                                \
    do {                                                                      \
        const float8 twos = pairs;                                            \
        const float4 fours = combine(twos.even, twos.odd);                    \
        const float2 eights = combine(fours.even, fours.odd);                 \
        if (layout.cell == 2) vstore8(twos*(scale), 0, to);                   \
        if (layout.cell == 4) vstore4(fours*(scale), 0, to);                  \
        if (layout.cell == 8) vstore2(eights*(scale), 0, to);                 \
        if (layout.cell == 16) *(to) = combine(eights.x, eights.y) * (scale); \
    } while (0)
#define GATHER(combine, values, scale, to) STORE_CELLS(combine, combine(values.even, values.odd), scale, to)

// Each pixel of a span gets its cell's value.
INLINE float16 spreadCells(const Layout layout, global const float* first) {
    if (layout.cell == 2) return vload8(0, first).s0011223344556677;
    if (layout.cell == 4) return vload4(0, first).s0000111122223333;
    if (layout.cell == 8) return vload2(0, first).s0000000011111111;
    return *first;
}

INLINE int usedSpans(const Layout layout) {
    return (layout.width + 15) / 16;
}

INLINE int cellOf(const Layout layout, int pixel) {
    return pixel >> (31 - clz(layout.cell));
}

INLINE int firstCellOf(const Layout layout, int span, int row) {
    return cellIndex(layout, cellOf(layout, span * 16), row);
}

// The mean colour of each cell.
kernel void shrinkFrame(MODEL, global const uchar16* pixels) {
    const int row = get_global_id(1);
    const bool color = layout.color && USES(COLOR);
    const float share = 1.0f / SQUARE(layout.cell);
    FOR_EACH_COLUMN(span, usedSpans(layout)) {
        float16 luma = 0;
        float16 chroma = color ? 0 : NAN;
        for (int i = 0; i < layout.cell; ++i) {
            const int y = min(row * layout.cell + i, layout.height - 1);
            luma += loadFrame(layout, pixels, span, y);
            if (color && i % 2 == 0) chroma += loadChroma(layout, pixels, span, y);
        }
        const int index = firstCellOf(layout, span, row);
        GATHER(ADD, luma, share, SEEN(LUMA, index));
        STORE_CELLS(ADD, chroma.even, 4 * share, SEEN(BLUE, index));
        STORE_CELLS(ADD, chroma.odd, 4 * share, SEEN(RED, index));
    }
}

// For each cell: the ground as it should look, and how far single pixels are from it.
kernel void compareFrame(MODEL, global const uchar16* pixels, global const float* ground,
                         global const Report* report) {
    const int row = get_global_id(1);
    const Camera camera = report->camera;
    const float band = bandOfRow(PASS_MODEL, row);
    const float share = 1.0f / SQUARE(layout.cell);
    FOR_EACH_COLUMN(span, usedSpans(layout)) {
        float16 unlit = 0;
        float16 sum = 0;
        float16 darkest = NEVER;
        float16 brightest = -NEVER;
        float16 lowest = NEVER;
        float16 highest = -NEVER;
        for (int i = 0; i < layout.cell; ++i) {
            const int y = min(row * layout.cell + i, layout.height - 1);
            const float16 luma = loadFrame(layout, pixels, span, y);
            const float16 stored = loadGround(layout, camera, ground, span, y);
            const float16 expected = expectedLuma(camera, band, stored, luma);
            unlit += stored;
            sum += expected;
            darkest = lower(darkest, expected);
            brightest = higher(brightest, expected);
            lowest = lower(lowest, luma - expected);
            highest = higher(highest, luma - expected);
        }
        const int index = firstCellOf(layout, span, row);
        GATHER(ADD, unlit, share, SEEN(UNLIT_LUMA, index));
        GATHER(ADD, sum, share, SEEN(EXPECTED_LUMA, index));
        GATHER(LEAST, lowest, 1.0f, SEEN(LOWEST_DIFFERENCE, index));
        GATHER(MOST, highest, 1.0f, SEEN(HIGHEST_DIFFERENCE, index));
        const float8 range = MOST(brightest.even, brightest.odd) - LEAST(darkest.even, darkest.odd);
        STORE_CELLS(MOST, range, 1.0f, SEEN(GROUND_RANGE, index));
    }
}

// In lumas, or in percent.
INLINE float16 loadDifference(MODEL, const Camera camera, global const uchar16* pixels,
                              global const float* ground, int span, int y) {
    const float band = bandOfRow(PASS_MODEL, cellOf(layout, y));
    const float16 luma = loadFrame(layout, pixels, span, y);
    const float16 expected = expectedLuma(camera, band, loadGround(layout, camera, ground, span, y), luma);
    if (!rules.byRatio) return luma - expected;
    return lower((luma - expected) * 100.0f / higher(expected, DIMMEST_GROUND(camera)), BRIGHTEST);
}

// As a plane of signal.cl.
kernel void writeDifference(MODEL, global const uchar16* pixels, global const float* ground,
                            global const Report* report, global float16* plane) {
    const int y = get_global_id(1);
    const Camera camera = report->camera;
    FOR_EACH_COLUMN(span, usedSpans(layout)) {
        plane[y * layout.spans + span] = 257.0f * loadDifference(PASS_MODEL, camera, pixels, ground, span, y);
    }
}

// The pixels that pass their cell's threshold. `filtered`, if there is one, stands for the difference.
kernel void cutDifference(MODEL, global const uchar16* pixels, global const float* ground,
                          global const Report* report, global const float16* filtered,
                          global const ushort* region, global ushort* mask) {
    const int row = get_global_id(1);
    const int end = min((row + 1) * layout.cell, layout.height);
    const Camera camera = report->camera;
    const bool color = layout.color && USES(COLOR) && rules.threshold < 0;
    FOR_EACH_COLUMN(span, layout.spans) {
        const int cell = firstCellOf(layout, span, row);
        const float16 threshold =
            span < usedSpans(layout) ? spreadCells(layout, SEEN(THRESHOLD, cell)) : NEVER;
        const bool open = packBits(threshold < NEVER);
        for (int y = row * layout.cell; y < end; ++y) {
            const int index = y * layout.spans + span;
            if (!open) {
                mask[index] = 0;
                continue;
            }
            const float16 difference = filtered ? filtered[index] / 257.0f
                                                : loadDifference(PASS_MODEL, camera, pixels, ground, span, y);
            float16 distance = SQUARE(difference);
            if (color) {
                const float16 pairs = loadChroma(layout, pixels, span, y);
                const float16 blue = pairs.s0022446688aaccee - spreadCells(layout, SEEN(EXPECTED_BLUE, cell));
                const float16 red = pairs.s1133557799bbddff - spreadCells(layout, SEEN(EXPECTED_RED, cell));
                distance += SQUARE(CHROMA_WEIGHT) * (SQUARE(blue) + SQUARE(red));
            }
            distance = difference * (float)rules.side < 0 ? 0.0f : distance;
            mask[index] = packBits(distance > threshold) & region[index];
        }
    }
}

// Moves the ground towards the frame, at each cell's rate. Unknown ground becomes the frame.
kernel void learnPixels(MODEL, global const uchar16* pixels, global float* ground, const Camera camera,
                        global const float* rates, int ratePlane) {
    const int row = get_global_id(1);
    const int end = min((row + 1) * layout.cell, layout.height);
    const float unlight = 1 / (camera.gain * bandOfRow(PASS_MODEL, row));
    const float black = camera.offset / camera.gain;
    const float white = BRIGHTEST * unlight - black;
    const int shift = nearest(camera.shiftY) * layout.groundPitch + nearest(camera.shiftX);
    FOR_EACH_COLUMN(span, usedSpans(layout)) {
        const int cell = firstCellOf(layout, span, row) + cellShift(layout, camera);
        const float16 rate = spreadCells(layout, rates + ratePlane * layout.planeSize + cell);
        const int16 inside = span * 16 + SPAN_LANES < layout.columns * layout.cell;
        for (int y = row * layout.cell; y < end; ++y) {
            global float* at = ground + layout.groundOrigin + shift + y * layout.groundPitch + span * 16;
            const float16 stored = loadSpan(at, shift % 16 == 0);
            const float16 unlit = loadFrame(layout, pixels, span, y) * unlight - black;
            // A burnt-out pixel says only that the ground is at least that bright.
            const float16 target = unlit < white ? unlit : higher(stored, unlit);
            const float16 moved = stored == stored ? stored + rate * (target - stored) : unlit;
            storeSpan(inside & (moved == moved) ? moved : stored, at, shift % 16 == 0);
        }
    }
}

// The ground as a deep frame with colour, in the camera's present light and place.
kernel void paintGround(MODEL, global const float* ground, const Camera camera, global ushort16* picture) {
    const int y = get_global_id(1);
    global uchar16* chromaRow =
        (global uchar16*)(picture + layout.height * layout.spans) + y / 2 * layout.spans;
    FOR_EACH_COLUMN(span, usedSpans(layout)) {
        const float16 luma =
            higher(expectedLuma(camera, 1, loadGround(layout, camera, ground, span, y), 128.0f), 0.0f);
        picture[y * layout.spans + span] = convert_ushort16(convert_int16(luma * 257.0f + 0.5f));
        if (y % 2) continue;
        const int cell = firstCellOf(layout, span, cellOf(layout, y)) + cellShift(layout, camera);
        const float16 blue = spreadCells(layout, LEARNED(GROUND_BLUE, cell)) * camera.gain;
        const float16 red = spreadCells(layout, LEARNED(GROUND_RED, cell)) * camera.gain;
        const float16 pairs = SPAN_LANES % 2 == 0 ? blue + camera.blueCast * LIGHT_OF(luma)
                                                  : red + camera.redCast * LIGHT_OF(luma);
        chromaRow[span] = convert_uchar16_sat(convert_int16(pairs == pairs ? pairs + 128.5f : 128.0f));
    }
}

// A plane of cells as a plane of signal.cl, by its square root.
kernel void writeRoots(MODEL, int source, global float16* plane) {
    const int y = get_global_id(1);
    FOR_EACH_COLUMN(span, usedSpans(layout)) {
        const float16 values =
            spreadCells(layout, SEEN(source, firstCellOf(layout, span, cellOf(layout, y))));
        plane[y * layout.spans + span] = 257.0f * sqrt(higher(values, 0.0f));
    }
}
