// How far each cell may differ from the ground by chance. Follows cells.cl.
//
// A cell learns variances of its own. The calm part of the picture sets a floor under them, which holds from
// the second frame on and follows a camera's gain at once.

#define POOLED_CELLS 17  // that stand for the 7x7

// Variances, with their margins.
typedef struct {
    Floats luma, chroma;
    Floats pooled;  // of the mean luma over 7x7 cells
    Floats peak;    // of a single pixel
    Floats bend;    // of a luma against those beside it
} Noise;

// A cell is as noisy as its neighbourhood, or as it is itself if that is more.
INLINE Floats varianceAround(MODEL, int plane, int place) {
    if (!USES(LOCAL_NOISE)) return 0.0f;
    global const float* centre = LEARNED(plane, place);
    const Floats own = most(LOAD(centre), 0.0f);
    const Floats sides = most(LOAD(centre - 1), 0.0f) + most(LOAD(centre + 1), 0.0f) +
                         most(LOAD(centre - layout.pitch), 0.0f) + most(LOAD(centre + layout.pitch), 0.0f);
    return most(own, (own + sides) * 0.2f);
}

INLINE Floats withMargin(Floats variance, float calmNoise) {
    return CALM_MARGIN * SQUARE(calmNoise) + RESTLESS_MARGIN * most(variance - SQUARE(calmNoise), 0.0f);
}

// The farthest of a cell's pixels lies about this far from their mean, if the noise is white.
INLINE float calmPeak(const Layout layout, const Camera camera) {
    return camera.lumaNoise * layout.cell * (layout.cell > 2 ? 2.3f : 1.2f);
}

// The ground's chroma is kept in whole cells, so it is off at its edges until a shift has been learned.
INLINE Floats shakenChroma(MODEL, const Camera camera, int place, float cells) {
    if (cells < 0.1f) return 0.0f;
    const Floats edge =
        rangeAround(layout, LEARNED(GROUND_BLUE, place)) + rangeAround(layout, LEARNED(GROUND_RED, place));
    return square(SHAKEN_CHROMA_NOISE * cells * camera.gain * knownOr(edge, 0.0f));
}

// `light` and `edge` are the ground's luma and its range nearby. `stake` is the contrast that has to show.
INLINE Noise noiseOf(MODEL, const Camera camera, int place, Floats light, Floats edge, Floats stake) {
    const float astray =
        fabs(camera.shiftX - rules.restingShiftX) + fabs(camera.shiftY - rules.restingShiftY);
    const float shaken = LEAST(astray / layout.cell, 1.0f);
    const float strictness = SQUARE(rules.noiseMargin / 5);
    const Floats mostGuessed = square(GUESSED_NOISE * stake);
    const Floats ofSubjects = least(SQUARE(CONTRAST_NOISE * rules.contrast), mostGuessed);
    const Floats ofGround =
        least(SQUARE(LEAST_NOISE * rules.unit) + square(BRIGHTNESS_NOISE * light), mostGuessed);
    // Slight motion makes differences of both signs, which the pooled mean is free of.
    const Floats ofEdges = square(EDGE_NOISE * edge);
    const Floats own =
        withMargin(varianceAround(PASS_MODEL, LUMA_VARIANCE, place), camera.lumaNoise) + ofGround + ofEdges;
    const Floats chroma = withMargin(varianceAround(PASS_MODEL, CHROMA_VARIANCE, place), camera.chromaNoise) +
                          SQUARE(LEAST_NOISE) + ofSubjects / SQUARE(CHROMA_WEIGHT) +
                          shakenChroma(PASS_MODEL, camera, place, shaken);
    // Nothing is learned under a subject that is there from the start, but on a plain ground noise is white.
    const float unlearnedPooled =
        rules.faintestContrast > 0 ? SQUARE(camera.lumaNoise) / POOLED_CELLS : NEVER;
    const Floats pooled = POOLED_MARGIN * knownOr(LOAD(LEARNED(POOLED_VARIANCE, place)), unlearnedPooled) +
                          SQUARE(camera.lumaNoise) / 4 + ofGround;
    // Noise that has not been learned, at the start or after a jump, is taken to be white.
    const float newShare = MOST(1 - SQUARE(1.3f * rules.usualLumaNoise / camera.lumaNoise), 0.0f);
    const Floats unlearnedPeak =
        (LOAD(LEARNED(PEAK_VARIANCE, place)) > 0 ? newShare : 1.0f) * SQUARE(calmPeak(layout, camera));
    const Floats peak = most(varianceAround(PASS_MODEL, PEAK_VARIANCE, place), unlearnedPeak);
    const Noise noise = {.luma = strictness * (own + ofSubjects),
                         .chroma = strictness * chroma,
                         .pooled = strictness * (pooled + ofSubjects),
                         .peak = strictness * (own + ofSubjects + PEAK_MARGIN * peak),
                         .bend = strictness * BEND_NOISE * own};
    return noise;
}
