// Filters of the signal. Follows signal.cl.

// Sums along each row, in integers. A row of sums has one span more at each end, zeros and the total,
// so that a window may hang over the picture's edge.
kernel void sumRows(SIGNAL_PARAMETERS, global int16* sums) {
    if (get_global_id(0) > 0) return;
    const int y = get_global_id(1);
    global int16* row = sums + y * (formula.spans + 2);
    int total = 0;
    row[0] = 0;
    for (int span = 0; span < formula.spans; ++span) {
        int16 sum = convert_int16(loadSignal(SIGNAL, span, y)) & (span * 16 + SPAN_LANES < formula.width);
        sum +=
            (int16)(0, sum.s0, 0, sum.s2, 0, sum.s4, 0, sum.s6, 0, sum.s8, 0, sum.sa, 0, sum.sc, 0, sum.se);
        sum += (int16)(0, 0, sum.s11, 0, 0, sum.s55, 0, 0, sum.s99, 0, 0, sum.sdd);
        sum += (int16)((int4)0, sum.s3333, (int4)0, sum.sbbbb);
        sum += (int16)((int8)0, sum.s77777777);
        row[span + 1] = sum + total;
        total += sum.sf;
    }
    row[formula.spans + 1] = total;
}

// The means of the rows' windows, cut to integers and summed down each block of rows. `blockSums` gets
// each block's total.
kernel void sumColumns(const Formula formula, global const int* rowSums, int radius, int blockHeight,
                       global int16* columnSums, global int16* blockSums) {
    const int block = get_global_id(1);
    const int pitch = (formula.spans + 2) * 16;
    const int16 width = formula.width;
    FOR_EACH_COLUMN(span, formula.spans) {
        const int2 window = (int2)(max(span * 16 + 15 - radius, 0), min(span * 16 + 16 + radius, pitch - 16));
        const int16 x = min(span * 16 + SPAN_LANES, width - 1);
        const float16 share = 1.0f / convert_float16(min(x + radius + 1, width) - max(x - radius, (int16)0));
        int16 sum = 0;
        for (int y = block * blockHeight; y < min((block + 1) * blockHeight, formula.height); ++y) {
            global const int* row = rowSums + y * pitch;
            sum += convert_int16(convert_float16(vload16(0, row + window.y) - vload16(0, row + window.x)) *
                                 share);
            columnSums[y * formula.spans + span] = sum;
        }
        blockSums[block * formula.spans + span] = sum;
    }
}

// Turns each block's total into the total of the blocks above it, `blocksAbove`.
kernel void sumBlocks(global const int4* restrict blockSums, int columns, int blocks,
                      global int4* restrict blocksAbove) {
    FOR_EACH_COLUMN(column, columns) {
        int4 sum = 0;
#pragma unroll 8
        for (int block = 0; block < blocks; ++block) {
            blocksAbove[block * columns + column] = sum;
            sum += blockSums[block * columns + column];
        }
    }
}

// The mean of the picture's pixels within `radius`, or the signal less that mean. `out` may be the
// signal's own plane.
kernel void boxMean(SIGNAL_PARAMETERS, global const int16* columnSums, global const int16* blocksAbove,
                    int radius, int blockHeight, int subtract, global float16* out) {
    const int y = get_global_id(1);
    const int2 window = (int2)(max(y - radius - 1, -1), min(y + radius, formula.height - 1));
    const int2 rows = window * formula.spans;
    const int2 blocks = window / blockHeight * formula.spans;
    const float share = 1.0f / (window.y - window.x);
    FOR_EACH_COLUMN(span, formula.spans) {
        int16 sum = columnSums[rows.y + span] + blocksAbove[blocks.y + span];
        if (window.x >= 0) sum -= columnSums[rows.x + span] + blocksAbove[blocks.x + span];
        const float16 mean = convert_float16(sum) * share;
        out[y * formula.spans + span] = subtract ? loadSignal(SIGNAL, span, y) - mean : mean;
    }
}

// 16 values of a plane from any place. The picture's edge repeats outwards.
INLINE float16 loadAnywhere(const Formula formula, global const float16* plane, int2 place) {
    global const float* row =
        (global const float*)(plane + clamp(place.y, 0, formula.height - 1) * formula.spans);
    if (place.x >= 0 && place.x + 16 <= formula.width) return vload16(0, row + place.x);
    float lanes[16];
    for (int lane = 0; lane < 16; ++lane) lanes[lane] = row[clamp(place.x + lane, 0, formula.width - 1)];
    return vload16(0, lanes);
}

// How far a pixel of a plane stands out from the two beside it, in the direction where it does so least.
// That is nothing on slopes, edges and ridges, such as palms and arms.
kernel void keepSpots(SIGNAL_PARAMETERS, int straight, int diagonal, global float16* out) {
    const int2 steps[4] = {(int2)(straight, 0), (int2)(0, straight), (int2)(diagonal, diagonal),
                           (int2)(diagonal, -diagonal)};
    FOR_EACH_COLUMN(span, formula.spans) {
        const int2 place = (int2)(span * 16, get_global_id(1));
        const int index = place.y * formula.spans + span;
        float16 least = INFINITY;
        float16 most = -INFINITY;
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const float16 sides = loadAnywhere(formula, plane, place + steps[i]) +
                                  loadAnywhere(formula, plane, place - steps[i]);
            const float16 height = plane[index] - sides * 0.5f;
            least = lower(least, height);
            most = higher(most, height);
        }
        out[index] = higher(least, 0.0f) + lower(most, 0.0f);
    }
}

// The lower of the two heights a step away on either side. `flip` turns each lane's values into heights.
INLINE float16 lowerSide(const Formula formula, global const float16* plane, int2 place, int2 offset,
                         float16 flip) {
    return lower(loadAnywhere(formula, plane, place + offset) * flip,
                 loadAnywhere(formula, plane, place - offset) * flip);
}

// A cut about zero that leaves out the valleys between neighbours. In a valley, both sides are higher by
// `depth` times the pixel's own height, which counts as twice the threshold at least, for the sake of noise.
// A valley also leads out to the ground within a few pixels, unlike the dips in a large mottled subject.
kernel void cutAtValleys(SIGNAL_PARAMETERS, float below, float above, float depth,
                         global const ushort* region, global ushort* mask) {
    const int2 across[4] = {(int2)(2, 0), (int2)(0, 2), (int2)(2, 2), (int2)(2, -2)};
    const int2 along[4] = {(int2)(0, 4), (int2)(4, 0), (int2)(3, -3), (int2)(3, 3)};
    const float threshold = min(-below, above);
    FOR_EACH_COLUMN(span, formula.spans) {
        const int2 place = (int2)(span * 16, get_global_id(1));
        const int index = place.y * formula.spans + span;
        const float16 values = plane[index];
        ushort bits = packBits((values < below) | (values > above)) & region[index];
        const float16 flip = values < 0.0f ? (float16)(-1.0f) : (float16)(1.0f);
        const float16 height = values * flip;
        const float16 bank = height + depth * higher(height, 2 * threshold);
        for (int i = 0; i < 4 && bits; ++i) {
            const ushort dips = bits & packBits(lowerSide(formula, plane, place, across[i], flip) > bank);
            if (dips)
                bits &= ~(dips & packBits(lowerSide(formula, plane, place, along[i], flip) <= threshold));
        }
        mask[index] = bits;
    }
}
