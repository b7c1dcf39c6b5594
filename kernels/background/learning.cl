// What each cell learns from a frame. Follows noise.cl.
//
// Away from subjects the ground and its noise are running means: plain ones at first, and fading ones once
// SUPPORT has grown. Under a subject nothing is learned until the hold time is over.

// Lanes beyond the picture keep what they had.
#define KEEP(values, pointer) STORE(COLUMNS_FROM(x) < layout.columns ? (values) : LOAD(pointer), pointer)

// Moves a running mean, or starts it.
INLINE Floats approach(Floats mean, Floats value, Floats rate) {
    return mean == mean ? knownOr(mean + rate * (value - mean), mean) : value;
}

// Clipped, so that a subject that was missed does not pass for noise.
INLINE Floats learnVariance(Floats variance, Floats sample, Floats leastVariance, Floats rate) {
    const Floats before = knownOr(variance, 0.0f);
    return rate > 0 ? before + rate * (least(sample, NOISE_CLIP * (before + leastVariance)) - before)
                    : variance;
}

// `forgets` marks the cells whose variances came from samples that were of no use.
INLINE void learnNoise(MODEL, const Camera camera, int x, int index, int place, Floats rate, Ints forgets) {
    const Floats difference = LOAD(SEEN(LUMA, index)) - LOAD(SEEN(EXPECTED_LUMA, index));
    const Floats chroma = square(LOAD(SEEN(BLUE, index)) - LOAD(SEEN(EXPECTED_BLUE, index))) +
                          square(LOAD(SEEN(RED, index)) - LOAD(SEEN(EXPECTED_RED, index)));
    const Floats peak = most(LOAD(SEEN(HIGHEST_DIFFERENCE, index)) - difference,
                             difference - LOAD(SEEN(LOWEST_DIFFERENCE, index)));
    const Floats leastLuma = SQUARE(LEAST_NOISE * rules.unit) + SQUARE(camera.lumaNoise) +
                             square(EDGE_NOISE * rangeAround(layout, SEEN(EXPECTED_LUMA, index)));
    const float leastChroma = SQUARE(LEAST_NOISE) + SQUARE(camera.chromaNoise);

    global float* variance = LEARNED(LUMA_VARIANCE, place);
    KEEP(learnVariance(forgets ? NAN : LOAD(variance), square(difference), leastLuma, rate), variance);
    variance = LEARNED(CHROMA_VARIANCE, place);
    KEEP(learnVariance(forgets ? NAN : LOAD(variance), knownOr(chroma, 0.0f) / 2, leastChroma, rate),
         variance);
    variance = LEARNED(POOLED_VARIANCE, place);
    KEEP(learnVariance(LOAD(variance), square(LOAD(SEEN(POOLED_DIFFERENCE, index))), leastLuma, rate),
         variance);
    variance = LEARNED(PEAK_VARIANCE, place);
    const Floats before =
        rate > 0 ? knownOr(LOAD(variance), SQUARE(calmPeak(layout, camera))) : LOAD(variance);
    KEEP(learnVariance(before, square(peak), leastLuma, rate), variance);
}

// A faint subject that is still coming into a calm place has no seed yet. Unlike noise, its cells differ
// together.
INLINE Ints mayBeSubject(MODEL, const Camera camera, int index, int place) {
    const Ints calm = LOAD(LEARNED(LUMA_VARIANCE, place)) <
                      2 * (SQUARE(camera.lumaNoise) + SQUARE(LEAST_NOISE * rules.unit));
    const Floats difference = LOAD(SEEN(LUMA, index)) - LOAD(SEEN(EXPECTED_LUMA, index));
    return calm & ((LOAD(FLAGS(KIND, index)) & CHANGED) != 0) &
           (LOAD(SEEN(POOLED_DIFFERENCE, index)) * difference > COHERENT_SHARE * square(difference));
}

// The roles in the 3x3 and in the 5x5 cells.
INLINE void gatherRoles(MODEL, int index, Ints* beside, Ints* near) {
    *beside = *near = 0;
#pragma unroll
    for (int i = 0; i < 25; ++i) {
        const Ints role = LOAD(FLAGS(ROLE, index + (i / 5 - 2) * layout.pitch + i % 5 - 2));
        *near |= role;
        if (i / 5 % 4 && i % 5 % 4) *beside |= role;
    }
}

#define APPROACH(plane, value, rate) \
    KEEP(approach(LOAD(LEARNED(plane, place)), value, rate), LEARNED(plane, place))

kernel void learnCells(MODEL, const Camera camera) {
    const int y = get_global_id(1);
    const float unlight = 1 / (camera.gain * bandOfRow(PASS_MODEL, y));
    const float seconds = rules.rehearsal ? 0 : rules.seconds * rules.trust;
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, y);
        const int place = index + cellShift(layout, camera);
        Ints beside, near;
        gatherRoles(PASS_MODEL, index, &beside, &near);
        const Ints covered = (beside & COVERED) != 0;
        const Ints wrongSide = (LOAD(FLAGS(KIND, index)) & WRONG_SIDE) != 0;
        const Floats coveredFor =
            covered ? knownOr(LOAD(LEARNED(COVERED_FOR, place)), 0.0f) + rules.elapsed : 0.0f;
        const Floats storedSupport = LOAD(LEARNED(SUPPORT, place));
        const Floats support = most(storedSupport, 0.0f);
        // Where a file's samples agreed on nothing, its first frame stands in, as a camera's does.
        const Ints doubtful = rules.rehearsal ? (Ints)0 : (storedSupport < 0) & !covered;
        // The soft edge of what is adopted goes with it, but only a ghost may take a subject's edge along.
        const Ints replaced = ((beside & ADOPTED) != 0) & ((beside & (GHOST | SUBJECT)) != SUBJECT);
        const Ints adopted = rules.frozen ? (Ints)0 : replaced | doubtful | (coveredFor > rules.holdTime);
        const Floats drift =
            rules.frozen || seconds == 0 ? 0.0f : seconds / (seconds + least(support, rules.adaptTime));
        const Floats rate = adopted ? 1.0f : covered | wrongSide ? 0.0f : drift;

        const Floats stored = LOAD(SEEN(UNLIT_LUMA, index));
        const Floats shown = LOAD(SEEN(LUMA, index));
        const Floats luma = shown * unlight - camera.offset / camera.gain;
        const Floats blue = (LOAD(SEEN(BLUE, index)) - camera.blueCast * LIGHT_OF(shown)) * unlight;
        const Floats red = (LOAD(SEEN(RED, index)) - camera.redCast * LIGHT_OF(shown)) * unlight;
        KEEP(rate, LEARNED(LEARNING_RATE, place));
        KEEP(approach(stored, luma, shown < BURNT ? rate : 0.0f), LEARNED(REFERENCE, index));
        APPROACH(GROUND_BLUE, blue, rate);
        APPROACH(GROUND_RED, red, rate);

        // Leaves that pass for a subject give themselves away by blinking between it and the ground.
        const Ints differs = LOAD(SEEN(CHANGE, index)) > WEAK_EVIDENCE;
        const Ints blinks = (coveredFor > (USES(BLINKS) ? BLINK_SECONDS : NEVER)) &
                            (differs ^ (LOAD(LEARNED(DIFFERED, place)) > 0));
        const Ints isNoise =
            (stored == stored) & !adopted & !wrongSide &
            ((((near & COVERED) == 0) & !mayBeSubject(PASS_MODEL, camera, index, place)) | blinks);
        const Floats noiseRate =
            seconds == 0 ? 0.0f : seconds / (seconds + least(support, LEAST(rules.age, NOISE_SECONDS)));
        learnNoise(PASS_MODEL, camera, x, index, place, isNoise ? noiseRate : 0.0f,
                   rules.rehearsal ? adopted : doubtful);
        if (rules.rehearsal) {
            KEEP(adopted ? SAMPLE_SUPPORT : storedSupport, LEARNED(SUPPORT, place));
            continue;
        }

        const Floats still = LOAD(SEEN(STILL_NOW, index));
        const Floats restingRate = rules.seconds / (rules.seconds + least(still, 1.0f));
        APPROACH(RESTING_LUMA, luma, restingRate);
        APPROACH(RESTING_BLUE, blue, restingRate);
        APPROACH(RESTING_RED, red, restingRate);
        KEEP(still, LEARNED(STILL_FOR, place));
        KEEP(adopted ? 0.0f : coveredFor, LEARNED(COVERED_FOR, place));
        KEEP(differs ? (Floats)1.0f : 0.0f, LEARNED(DIFFERED, place));
        const Floats grown = covered | wrongSide ? support : support + seconds;
        KEEP(adopted & (differs | wrongSide) ? (Floats)rules.seconds : grown, LEARNED(SUPPORT, place));
    }
}

// The model and the camera's fit could drift apart in opposite directions for ever. These two bring the
// model into the camera's present light.
kernel void rebaseCells(MODEL, const Camera camera) {
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, get_global_id(1));
        const int place = index + cellShift(layout, camera);
#pragma unroll
        for (int resting = 0; resting < 2; ++resting) {
            global float* luma = resting ? LEARNED(RESTING_LUMA, place) : LEARNED(REFERENCE, index);
            global float* blue = LEARNED(resting ? RESTING_BLUE : GROUND_BLUE, place);
            global float* red = LEARNED(resting ? RESTING_RED : GROUND_RED, place);
            const Floats lit = LOAD(luma) * camera.gain + camera.offset;
            KEEP(lit, luma);
            KEEP(LOAD(blue) * camera.gain + camera.blueCast * LIGHT_OF(least(lit, BRIGHTEST)), blue);
            KEEP(LOAD(red) * camera.gain + camera.redCast * LIGHT_OF(least(lit, BRIGHTEST)), red);
        }
    }
}

kernel void rebasePixels(MODEL, const Camera camera, global float* ground) {
    global float* row = ground + get_global_id(1) * layout.groundPitch;
    FOR_EACH_COLUMN(span, layout.groundPitch / 16)
    vstore16(vload16(span, row) * camera.gain + camera.offset, span, row);
}
