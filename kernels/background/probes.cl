// Sums over 2048 cells of the frame against the ground, for the camera's fit. Follows cells.cl.
//
// One work-group takes them all. Floats are added in a fixed order, in 16 regions of 16 teams, whatever the
// number of lanes. A probe's weight falls as its residual grows (Geman and McClure).

#define REGIONS 16
#define TEAMS (REGIONS * 16)
#define TEAM_PROBES 8
#define BINS 256

enum {
    WEIGHT,
    LIGHT,
    LIGHT_LIGHT,
    RESIDUAL,
    LIGHT_RESIDUAL,
    SLOPE_XX,
    SLOPE_XY,
    SLOPE_YY,
    SLOPE_X_RESIDUAL,
    SLOPE_Y_RESIDUAL,
    CAST_WEIGHT,
    BLUE_RESIDUAL,
    RED_RESIDUAL,
    VOTERS,
    OUTLIERS,
    NEWLY_BURNT,
    SUM_COUNT,
};

typedef struct {
    float teams[SUM_COUNT][TEAMS];
    float regions[SUM_COUNT][REGIONS];
    uint bins[2][BINS];
    uint groups[2][BINS / 16];
    uint best;
} Workspace;

typedef struct {
    int index, row;
    float weight, variance;
} Probe;

// Subjects and what lies outside the polygons say little of the camera, but they are all there is when
// they fill the picture.
INLINE float weightOfCell(MODEL, global const uchar* looksAt, int index) {
    const bool covered = *LEARNED(COVERED_FOR, index + cellShift(layout, rules.last)) > 0;
    return covered | !looksAt[index] ? COVERED_WEIGHT : 1;
}

// The picture is 16 by 16 tiles, one for each team, whose probes lie as eight queens do.
INLINE Probe probeOf(MODEL, global const uchar* looksAt, int team, int number) {
    const int column = (team / 16 % 4 * 4 + team % 4) * TEAM_PROBES + number;
    const int row = (team / 64 * 4 + team / 4 % 4) * TEAM_PROBES + (0x31625740 >> 4 * number & 7);
    const int y = (2 * row + 1) * layout.rows >> 8;
    const int index = cellIndex(layout, (2 * column + 1) * layout.columns >> 8, y);
    const float variance = *LEARNED(LUMA_VARIANCE, index + cellShift(layout, rules.last));
    const Probe probe = {index, y, weightOfCell(PASS_MODEL, looksAt, index), MOST(variance, 0.0f)};
    return probe;
}

// Where the reference lies for a camera: whole cells, and the weights of the four around the place.
typedef struct {
    int offset;
    float4 weights;
} Step;

INLINE Step stepTo(const Layout layout, const Rules rules, const Camera camera) {
    const float2 cells =
        (float2)(camera.shiftX - rules.last.shiftX, camera.shiftY - rules.last.shiftY) / (float)layout.cell;
    const float2 whole = floor(cells);
    const float2 part = cells - whole;
    const Step step = {(int)whole.y * layout.pitch + (int)whole.x,
                       (float4)(1 - part.x, part.x, 1 - part.x, part.x) * (float4)(1 - part.yy, part.yy)};
    return step;
}

INLINE float predictedLuma(MODEL, const Camera camera, const Step step, int index) {
    global const float* at = LEARNED(REFERENCE, index + step.offset);
    const float ground =
        step.weights.x == 1 ? at[0]
                            : (at[0] * step.weights.x + at[1] * step.weights.y) +
                                  (at[layout.pitch] * step.weights.z + at[layout.pitch + 1] * step.weights.w);
    return ground * camera.gain + camera.offset;
}

// For a squared residual.
INLINE float outlierLimit(const Rules rules, const Camera camera, const Probe probe) {
    return 9 * (SQUARE(camera.lumaNoise) + SQUARE(rules.unit) + probe.variance);
}

// Adds up the teams' first `count` sums for each region.
INLINE void sumRegions(local Workspace* work, int count) {
    syncLanes();
    FOR_LANES(i, 0, count * REGIONS) {
        float sum = 0;
        for (int team = 0; team < 16; ++team) sum += work->teams[i / REGIONS][i % REGIONS * 16 + team];
        work->regions[i / REGIONS][i % REGIONS] = sum;
    }
    syncLanes();
}

INLINE void clearBins(local Workspace* work) {
    syncLanes();
    FOR_LANES(bin, 0, BINS) work->bins[0][bin] = work->bins[1][bin] = 0;
    if (LANE == 0) work->best = 0;
    syncLanes();
}

INLINE void addToBin(local uint* bins, int bin, float weight) {
#if SERIAL
    bins[clamp(bin, 0, BINS - 1)] += (uint)(weight * 16);
#else
    atomic_add(bins + clamp(bin, 0, BINS - 1), (uint)(weight * 16));
#endif
}

// The bits of a float are nearly its logarithm. Ratios have 32 bins an octave, and residuals 8.
INLINE int binOfRatio(float ratio) {
    return ((as_int(ratio) - as_int(1.0f) + (1 << 17)) >> 18) + BINS / 2;
}

INLINE int binOfResidual(float size) {
    return ((as_int(size) - as_int(1.0f)) >> 20) + BINS / 2;
}

// The residual that 30% are below: low enough to lie in the calm part of a restless picture.
INLINE float calmResidual(local const uint* bins, local const uint* groups) {
    uint total = 0;
    for (int group = 0; group < BINS / 16; ++group) total += groups[group];
    uint left = total * 3 / 10;
    int bin = 0;
    while (bin < BINS - 16 && groups[bin / 16] <= left) left -= groups[bin / 16], bin += 16;
    while (bin < BINS - 1 && bins[bin] <= left) left -= bins[bin++];
    return total ? as_float(as_int(1.0f) + (bin - BINS / 2) * (1 << 20) + (1 << 19)) : 0;
}

INLINE void addProbe(MODEL, const Camera camera, const Step step, const Probe probe, float* sums,
                     local Workspace* work) {
    global const float* luma = SEEN(LUMA, probe.index);
    const float band = bandOfRow(PASS_MODEL, probe.row);
    const float predicted = predictedLuma(PASS_MODEL, camera, step, probe.index) * band;
    const float residual = *luma - LEAST(BRIGHTEST, predicted);
    if (residual != residual) return;
    sums[VOTERS] += probe.weight;
    sums[OUTLIERS] += SQUARE(residual) > outlierLimit(rules, camera, probe) ? probe.weight : 0;
    sums[NEWLY_BURNT] += *luma >= BURNT && predicted < BURNT ? probe.weight : 0;
    addToBin(work->bins[0], binOfResidual(fabs(residual)), probe.weight);

    float2 slope = (float2)(luma[1] - luma[-1], luma[layout.pitch] - luma[-layout.pitch]) * 0.5f;
    if (slope.x != slope.x || slope.y != slope.y) slope = 0;
    const float scale = 4 * (SQUARE(camera.lumaNoise) + SQUARE(2 * rules.unit) + probe.variance) +
                        0.1f * (SQUARE(slope.x) + SQUARE(slope.y));
    const float weight = probe.weight * SQUARE(rules.unit) * scale / SQUARE(scale + SQUARE(residual));
    sums[SLOPE_XX] += weight * slope.x * slope.x;
    sums[SLOPE_XY] += weight * slope.x * slope.y;
    sums[SLOPE_YY] += weight * slope.y * slope.y;
    sums[SLOPE_X_RESIDUAL] += weight * slope.x * residual;
    sums[SLOPE_Y_RESIDUAL] += weight * slope.y * residual;
    if (*luma >= BURNT || predicted >= BURNT) return;
    const float light = predicted - rules.black;
    sums[WEIGHT] += weight;
    sums[LIGHT] += weight * light;
    sums[LIGHT_LIGHT] += weight * light * light;
    sums[RESIDUAL] += weight * residual;
    sums[LIGHT_RESIDUAL] += weight * light * residual;

    const int place = probe.index + cellShift(layout, camera);
    const float lit = LIGHT_OF(predicted);
    const float blue =
        *SEEN(BLUE, probe.index) - *LEARNED(GROUND_BLUE, place) * camera.gain * band - camera.blueCast * lit;
    const float red =
        *SEEN(RED, probe.index) - *LEARNED(GROUND_RED, place) * camera.gain * band - camera.redCast * lit;
    const float distance = SQUARE(blue) + SQUARE(red);
    if (distance != distance) return;
    addToBin(work->bins[1], binOfResidual(sqrt(distance)), probe.weight);
    const float castWeight = weight * lit / (4 * (SQUARE(camera.chromaNoise) + 1) + distance);
    sums[CAST_WEIGHT] += castWeight * lit;
    sums[BLUE_RESIDUAL] += castWeight * blue;
    sums[RED_RESIDUAL] += castWeight * red;
}

// Leaves the sums over all probes in `totals`, and their noise in the camera.
INLINE void sumProbes(MODEL, global const uchar* looksAt, Camera* camera, local Workspace* work,
                      float* totals) {
    const Step step = stepTo(layout, rules, *camera);
    clearBins(work);
    FOR_LANES(team, 0, TEAMS) {
        float sums[SUM_COUNT] = {0};
        for (int number = 0; number < TEAM_PROBES; ++number)
            addProbe(PASS_MODEL, *camera, step, probeOf(PASS_MODEL, looksAt, team, number), sums, work);
#pragma unroll
        for (int sum = 0; sum < SUM_COUNT; ++sum) work->teams[sum][team] = sums[sum];
    }
    sumRegions(work, SUM_COUNT);
    FOR_LANES(i, 0, 2 * BINS / 16) {
        uint sum = 0;
        for (int bin = 0; bin < 16; ++bin) sum += work->bins[i / 16][i % 16 * 16 + bin];
        work->groups[i / 16][i % 16] = sum;
    }
    syncLanes();
#pragma unroll
    for (int sum = 0; sum < SUM_COUNT; ++sum) {
        totals[sum] = 0;
        for (int region = 0; region < REGIONS; ++region) totals[sum] += work->regions[sum][region];
    }
    // Where 30% of a normal distribution lie, in one and in two dimensions.
    camera->lumaNoise = calmResidual(work->bins[0], work->groups[0]) / 0.385f;
    camera->chromaNoise = calmResidual(work->bins[1], work->groups[1]) / 0.845f;
}
