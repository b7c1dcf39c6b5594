// How strongly each cell speaks against the ground. Follows shade.cl.
//
// CHANGE is the evidence of any difference, and SUBSTANCE what shade leaves of it. Smoothed, they mark a cell
// as changed and as solid.

// The ground's chroma in this frame's light; the frame's own where either has none.
INLINE Floats expectedChroma(Floats stored, Floats shown, float gain, Floats cast) {
    const Floats expected = stored * gain + cast;
    return (expected == expected) & (shown == shown) ? expected : knownOr(shown, 0.0f);
}

// The i-th of 16 cells that stand for the 7x7 around one.
INLINE Floats differenceNearby(MODEL, int index, int i) {
    const int near = index + (i / 4 * 2 - 3) * layout.pitch + i % 4 * 2 - 3;
    return LOAD(SEEN(LUMA, near)) - LOAD(SEEN(EXPECTED_LUMA, near));
}

// The margins for halos and flaws suit the usual subject, and would hide a far fainter one. Where a file is
// known to hold such, they shrink to suit it, but not at the foot of a stronger one, whose halo is real.
INLINE Floats contrastAtStake(MODEL, int index) {
    if (rules.faintestContrast == 0) return SQUARE(BRIGHTEST);
    Floats strongest = 0.0f;
#pragma unroll
    for (int i = 0; i < 16; ++i) strongest = most(fabs(differenceNearby(PASS_MODEL, index, i)), strongest);
    const Floats own = fabs(LOAD(SEEN(LUMA, index)) - LOAD(SEEN(EXPECTED_LUMA, index)));
    return most(strongest - own, rules.faintestContrast);
}

INLINE Comparison compareCell(MODEL, const Camera camera, float gain, int index, int place) {
    const Floats light = LIGHT_OF(LOAD(SEEN(EXPECTED_LUMA, index)));
    const Floats blue = LOAD(SEEN(BLUE, index));
    const Floats red = LOAD(SEEN(RED, index));
    const Comparison cell = {
        .light = light,
        .ratio = LIGHT_OF(LOAD(SEEN(LUMA, index))) / light,
        .edge = most(rangeAround(layout, SEEN(EXPECTED_LUMA, index)), LOAD(SEEN(GROUND_RANGE, index))),
        .blue = knownOr(blue, 0.0f),
        .red = knownOr(red, 0.0f),
        .groundBlue = expectedChroma(LOAD(LEARNED(GROUND_BLUE, place)), blue, gain, camera.blueCast * light),
        .groundRed = expectedChroma(LOAD(LEARNED(GROUND_RED, place)), red, gain, camera.redCast * light),
        .stake = contrastAtStake(PASS_MODEL, index),
        .below = rules.side > 0 || !USES(PEAKS) ? 0.0f : most(-LOAD(SEEN(LOWEST_DIFFERENCE, index)), 0.0f),
        .above = rules.side < 0 || !USES(PEAKS) ? 0.0f : most(LOAD(SEEN(HIGHEST_DIFFERENCE, index)), 0.0f)};
    return cell;
}

// The mean difference over 7x7 cells, from a third of them.
INLINE Floats pooledDifference(MODEL, int index, Floats own) {
    Floats sum = own;
#pragma unroll
    for (int i = 0; i < 16; ++i) sum += knownOr(differenceNearby(PASS_MODEL, index, i), own);
    return sum / POOLED_CELLS;
}

// Ripples and grain cancel over a few cells, where a subject does not. So as far as a cell's neighbourhood
// shares its difference, the lesser noise of their mean applies.
INLINE Floats pooledNoise(const Noise noise, Floats difference, Floats pooled) {
    const Floats shared = most(least(square(pooled), pooled * difference), 0.0f);
    return least(noise.pooled * square(difference) / least(shared, square(difference)), noise.luma);
}

// Seconds for which the cell has shown what it shows now.
INLINE Floats stillFor(MODEL, const Camera camera, float band, int index, int place, Floats light,
                       const Noise noise) {
    const float gain = camera.gain * band;
    const Floats luma =
        LOAD(SEEN(LUMA, index)) - (LOAD(LEARNED(RESTING_LUMA, place)) * gain + camera.offset * band);
    const Floats blue =
        LOAD(SEEN(BLUE, index)) - (LOAD(LEARNED(RESTING_BLUE, place)) * gain + camera.blueCast * light);
    const Floats red =
        LOAD(SEEN(RED, index)) - (LOAD(LEARNED(RESTING_RED, place)) * gain + camera.redCast * light);
    const Floats moved = square(luma) / noise.luma + knownOr(square(blue) + square(red), 0.0f) / noise.chroma;
    return moved < STILL_EVIDENCE ? LOAD(LEARNED(STILL_FOR, place)) + rules.seconds : 0.0f;
}

kernel void weighCells(MODEL, global const Report* report) {
    const Camera camera = report->camera;
    const int y = get_global_id(1);
    const float band = bandOfRow(PASS_MODEL, y);
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, y);
        const int place = index + cellShift(layout, camera);
        const Comparison cell = compareCell(PASS_MODEL, camera, camera.gain * band, index, place);
        Noise noise = noiseOf(PASS_MODEL, camera, place, cell.light, cell.edge, cell.stake);
        PUT(noise.luma, SEEN(NOISE, index));
        PUT(stillFor(PASS_MODEL, camera, band, index, place, cell.light, noise), SEEN(STILL_NOW, index));

        const Floats expected = LOAD(SEEN(EXPECTED_LUMA, index));
        const Floats difference = LOAD(SEEN(LUMA, index)) - expected;
        const Floats pooled = pooledDifference(PASS_MODEL, index, difference);
        if (USES(POOLING)) noise.luma = pooledNoise(noise, difference, pooled);
        const Floats chroma = square(cell.blue - cell.groundBlue) + square(cell.red - cell.groundRed);
        const Floats ofMean = square(difference) / noise.luma + chroma / noise.chroma;
        // A subject far smaller than a cell shows only in single pixels.
        const Floats peak = most(cell.below, cell.above);
        const Floats ofPeak = square(peak) / noise.peak;
        const Ints wrongSide = difference * (float)rules.side < 0;
        Floats change = most(wrongSide ? 0.0f : ofMean, ofPeak);

        Floats substance = change;
        const Ints matters = change > WEAK_EVIDENCE / 2;
        if (USES(SHADE) && ANY(matters))
            substance = matters ? beyondShade(PASS_MODEL, index, cell, noise, change) : change;
        // Whatever passes a given threshold must not be learned as ground.
        if (rules.threshold >= 0) {
            const Floats percent = most(expected, DIMMEST_GROUND(camera)) / 100;
            const Ints passes =
                !wrongSide & (fabs(difference) > rules.threshold * (rules.byRatio ? percent : 1.0f));
            change = passes ? most(change, 4 * STRONG_EVIDENCE) : change;
            substance = passes ? change : substance;
        }

        const Floats distance = wrongSide ? 0.0f : sqrt(square(difference) + SQUARE(CHROMA_WEIGHT) * chroma);
        const Floats farthest = most(distance, ofPeak > WEAK_EVIDENCE ? 0.7f * peak : 0.0f);
        PUT(farthest, SEEN(DISTANCE, index));
        PUT(farthest / (cell.light * most(cell.ratio, 1.0f)), SEEN(RELATIVE_DISTANCE, index));
        PUT(pooled, SEEN(POOLED_DIFFERENCE, index));
        PUT(cell.groundBlue, SEEN(EXPECTED_BLUE, index));
        PUT(cell.groundRed, SEEN(EXPECTED_RED, index));
        PUT(change, SEEN(CHANGE, index));
        // Negative marks a change on the side that subjects are not on.
        PUT(wrongSide & (ofMean > WEAK_EVIDENCE) & (change < WEAK_EVIDENCE) ? -1.0f : substance,
            SEEN(SUBSTANCE, index));
    }
}

// The capped evidence of the 5x5 cells, binomially weighted.
INLINE Floats smoothed(const Layout layout, global const float* centre) {
    const float taps[3] = {6.0f / 16, 4.0f / 16, 1.0f / 16};
    Floats sum = 0.0f;
#pragma unroll
    for (int y = -2; y <= 2; ++y) {
        Floats sums[3] = {0.0f, 0.0f, 0.0f};
#pragma unroll
        for (int x = -2; x <= 2; ++x)
            sums[abs(x)] += least(most(LOAD(centre + y * layout.pitch + x), 0.0f), EVIDENCE_CAP);
        sum += taps[abs(y)] * (taps[0] * sums[0] + taps[1] * sums[1] + taps[2] * sums[2]);
    }
    return sum;
}

// Gives each cell its KIND. `levels` is a deep picture for the labeller: the relative distance of changed
// cells. Clearing the tallies of regions.cl here saves a launch.
kernel void markCells(MODEL, global const uchar* looksAt, global ushort* levels, global int16* tallies) {
    const int y = get_global_id(1);
    const int rowTallies = (layout.columns + 1) / 2 + 1;
    FOR_EACH_COLUMN(i, rowTallies) tallies[y * rowTallies + i] = 0;
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, y);
        const Floats substance = LOAD(SEEN(SUBSTANCE, index));
        const Ints ignored = (LOAD_BYTES(looksAt + index) == 0) & (substance == substance);
        const Ints counts = (substance >= 0) & !ignored;
        const Ints changed = counts & ((LOAD(SEEN(CHANGE, index)) > LONE_EVIDENCE) |
                                       (smoothed(layout, SEEN(CHANGE, index)) > WEAK_EVIDENCE));
        Ints kind = ignored ? IGNORED : substance < 0 ? (Ints)WRONG_SIDE : 0;
        if (ANY(changed)) {
            const Ints solid = (substance > (USES(FAINT_PARTS) ? EDGE_EVIDENCE : LONE_EVIDENCE)) |
                               (smoothed(layout, SEEN(SUBSTANCE, index)) > SOLID_EVIDENCE);
            kind = changed ? (solid ? (Ints)(CHANGED | SOLID) : CHANGED) : kind;
        }
        Floats still = NEVER;
#pragma unroll
        for (int i = 0; i < 9; ++i) still = least(LOAD(SEEN(STILL_NOW, neighbour(layout, index, i))), still);
        PUT(still, SEEN(STILL_AROUND, index));
        STORE(kind, FLAGS(KIND, index));
        const Floats level = least(LOAD(SEEN(RELATIVE_DISTANCE, index)) * LEVELS + 1, 65535.0f);
        STORE_SHORTS(changed ? level : 0.0f, levels + y * ((layout.columns + 63) / 64 * 64) + x);
    }
}
