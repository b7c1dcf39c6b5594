// How much of a change more or less light explains. Follows noise.cl.
//
// Light scales luma and chroma alike, by a ratio that varies smoothly. Its bounds are a share of the usual
// subject's contrast: beside people a faint shadow is ground, and alone on a wall it is the subject.

// A cell of the frame against the ground.
typedef struct {
    Floats light, ratio;
    Floats edge;  // the range of the ground's luma nearby
    Floats blue, red, groundBlue, groundRed;
    Floats stake;         // the contrast that has to show here
    Floats below, above;  // how far single pixels differ, on the sides that count
} Comparison;

INLINE Floats ratioAt(MODEL, int index) {
    const Floats luma = LOAD(SEEN(LUMA, index));
    return luma < BURNT ? LIGHT_OF(luma) / LIGHT_OF(LOAD(SEEN(EXPECTED_LUMA, index))) : NAN;
}

// How far a ratio lies beyond the mean of the two beside it. Lying short of it says nothing, for the shade
// next to a subject does so too.
INLINE Floats bendOf(Floats ratio, Floats before, Floats after) {
    const Floats height = ratio - (before + after) * 0.5f;
    return most((ratio < 1 ? -height : height) - SHADE_BEND * fabs(ratio - 1), 0.0f);
}

// Whether a change holds on one side of a cell and is gone on the other, however faint it is. A reflection
// ends so too, but where the ground does.
INLINE Ints isStep(MODEL, int index, int stride, Floats ratio) {
    const Floats before = (ratioAt(PASS_MODEL, index - stride) - 1) / (ratio - 1);
    const Floats after = (ratioAt(PASS_MODEL, index + stride) - 1) / (ratio - 1);
    const Floats groundBefore = LOAD(SEEN(EXPECTED_LUMA, index - stride));
    const Floats groundAfter = LOAD(SEEN(EXPECTED_LUMA, index + stride));
    const Ints evenGround = fabs(groundBefore - groundAfter) < 0.5f * fabs(ratio - 1) * LIGHT_OF(groundAfter);
    return evenGround & (before == before) & (fabs(least(before, after)) < STEP_TOLERANCE) &
           (fabs(most(before, after) - 1) < STEP_TOLERANCE);
}

// The evidence that is left of `change`.
INLINE Floats beyondShade(MODEL, int index, const Comparison cell, const Noise noise, Floats change) {
    const Floats shade = least(MOST(rules.contrastShare * rules.relativeContrast, LEAST_SHADE),
                               STAKE_SHADE * cell.stake / cell.light);
    const float castShadow = rules.dropsShadows ? CAST_SHADOW_SHARE * rules.relativeContrast : 0;
    const Floats darkest = 1 - most(shade, castShadow);
    const Floats brightest = rules.dropsShadows ? (Floats)LIGHT_PATCH_RATIO : 1 + shade;
    const Floats lit = least(most(cell.ratio, darkest), brightest);
    const Floats hue =
        least(square(cell.blue - cell.groundBlue) + square(cell.red - cell.groundRed),
              square(cell.blue - cell.groundBlue * lit) + square(cell.red - cell.groundRed * lit));

    const Floats left = ratioAt(PASS_MODEL, index - 1);
    const Floats right = ratioAt(PASS_MODEL, index + 1);
    const Floats up = ratioAt(PASS_MODEL, index - layout.pitch);
    const Floats down = ratioAt(PASS_MODEL, index + layout.pitch);
    const Floats across = bendOf(cell.ratio, left, right);
    const Floats along = bendOf(cell.ratio, up, down);
    // Direct light casts deep shadows with sharp outlines, so only corners, texture and thin lines speak
    // against those.
    const Floats deepest = least(left, least(right, least(up, least(down, cell.ratio))));
    const Ints mayBeSharp = (cell.ratio < 1) & (deepest < SHARP_SHADOW_RATIO) & (deepest > 1 - castShadow);
    const Floats beside = most(least(left, right), least(up, down));
    const Floats line = bendOf(cell.ratio, beside, beside);
    const Floats bend = mayBeSharp ? most(least(across, along), line) : most(across, along);

    const Floats ofCell = square((cell.ratio - lit) * cell.light) / noise.luma + hue / noise.chroma +
                          square(bend * cell.light) / noise.bend;
    const Floats reach = cell.light + cell.edge;
    const Floats peak =
        most(most(cell.below - (1 - darkest) * reach, cell.above - (brightest - 1) * reach), 0.0f);
    Floats evidence = most(ofCell, square(peak) / noise.peak);
    if (USES(FAINT_PARTS)) {
        const Ints step = isStep(PASS_MODEL, index, 2, cell.ratio) |
                          isStep(PASS_MODEL, index, 2 * layout.pitch, cell.ratio);
        evidence = step & !mayBeSharp ? most(evidence, EDGE_EVIDENCE + 1) : evidence;
    }
    return least(evidence, change);
}
