// Lamps on mains power and a rolling shutter give each row a gain of its own, a band. Follows probes.cl.

#define BAND_PROBES 32
#define BAND_BATCH (SUM_COUNT * TEAMS / BAND_PROBES)

// NaN where the cell says nothing of the light.
INLINE float bandAt(MODEL, global const uchar* looksAt, const Camera camera, const Step step, int row,
                    int probe) {
    const int index = cellIndex(layout, (2 * probe + 1) * layout.columns / (2 * BAND_PROBES), row);
    const float predicted = predictedLuma(PASS_MODEL, camera, step, index);
    const float luma = *SEEN(LUMA, index);
    const bool counts = (weightOfCell(PASS_MODEL, looksAt, index) == 1) & (MOST(luma, predicted) < BURNT) &
                        (predicted > rules.black + 24 * rules.unit);
    return counts ? luma / predicted : NAN;
}

INLINE int countBelow(float16 left, float16 right, float level) {
    return popcount((uint)packBits(left < level)) + popcount((uint)packBits(right < level));
}

// The median of a row's ratios, found by bisection.
INLINE float medianBand(local const float* ratios) {
    const float16 left = vload16(0, ratios);
    const float16 right = vload16(1, ratios);
    const int count = countBelow(left, right, NEVER);
    float band = 1;
    for (float stride = DEEPEST_BAND / 2; stride > 0.001f; stride /= 2)
        band += 2 * countBelow(left, right, band) < count ? stride : -stride;
    // A band moves the whole row, where a subject or noise leaves many cells on the other side of halfway.
    const int below = countBelow(left, right, (1 + band) / 2);
    const int agreeing = band < 1 ? below : count - below;
    return count >= BAND_PROBES / 4 && 4 * agreeing >= 3 * count ? band : 1;
}

INLINE void scaleLight(const Rules rules, float factor, Camera* camera) {
    camera->gain *= factor;
    camera->offset = (camera->offset - rules.black) * factor + rules.black;
}

// What all rows share is the camera's gain.
INLINE void centreBands(MODEL, Camera* camera) {
    float mean = 0;
    for (int i = 0; i < 32; ++i) mean += bandOfRow(PASS_MODEL, (2 * i + 1) * layout.rows / 64) / 32;
    syncLanes();
    FOR_LANES(row, 0, layout.rows) * SEEN(BAND, cellIndex(layout, 0, row)) /= mean;
    scaleLight(rules, mean, camera);
}

// Gives whether there are bands. A first batch of a few rows, spread over the picture, tells that.
INLINE bool fitBands(MODEL, global const uchar* looksAt, Camera* camera, local Workspace* work) {
    const int trialRows = min(16, layout.rows);
    const Step step = stepTo(layout, rules, *camera);
    local float* ratios = &work->teams[0][0];
    clearBins(work);
    FOR_LANES(row, 0, layout.rows) * SEEN(BAND, cellIndex(layout, 0, row)) = 1;
    for (int first = -BAND_BATCH; first < layout.rows; first += BAND_BATCH) {
        const bool trial = first < 0;
        const int count = trial ? trialRows : min(BAND_BATCH, layout.rows - first);
        FOR_LANES(i, 0, count * BAND_PROBES) {
            const int line = i / BAND_PROBES;
            const int row = trial ? (2 * line + 1) * layout.rows / (2 * trialRows) : first + line;
            ratios[i] = bandAt(PASS_MODEL, looksAt, *camera, step, row, i % BAND_PROBES);
        }
        syncLanes();
        FOR_LANES(line, 0, count) {
            const float band = medianBand(ratios + line * BAND_PROBES);
            if (!trial) *SEEN(BAND, cellIndex(layout, 0, first + line)) = band;
            if (trial && fabs(band - 1) > 0.01f) atomic_inc(&work->best);
        }
        syncLanes();
        if (work->best <= trialRows / 5) return false;
    }
    if (USES(EXPOSURE)) centreBands(PASS_MODEL, camera);
    return true;
}
