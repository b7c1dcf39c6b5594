// Finds what the camera did to the whole picture: exposure, white balance, shift and noise. Follows
// flicker.cl.
//
// Reweighted least squares refine light and shift together, as in Lucas and Kanade's method. After a jump
// they start from the commonest ratio, since a median would go over to a shadow on half of the wall, and from
// a search among whole cells.

#define MOST_ROUNDS 10

// By how much the light has changed. What is black and stays so tells no ratio, but it leaves the vote to the
// subjects on it. So the winner needs about a third as many cells as are black.
INLINE float commonestGain(MODEL, global const uchar* looksAt, local Workspace* work) {
    const Camera camera = rules.last;
    clearBins(work);
    FOR_LANES(team, 0, TEAMS) {
        for (int number = 0; number < TEAM_PROBES; ++number) {
            const Probe probe = probeOf(PASS_MODEL, looksAt, team, number);
            const float luma = *SEEN(LUMA, probe.index);
            const float before = *LEARNED(REFERENCE, probe.index) * camera.gain + camera.offset;
            if (before != before) continue;
            // A burnt-out cell has at least the light that would make it so.
            const float shown = luma < BURNT ? luma : before >= BURNT ? before : 1.3f * BRIGHTEST;
            const float ratio =
                (shown - rules.black + rules.unit) / MOST(before - rules.black + rules.unit, rules.unit);
            const bool black = MOST(luma, before) <= rules.black + 12 * rules.unit;
            addToBin(work->bins[black], black ? 0 : binOfRatio(ratio), probe.weight);
        }
    }
    syncLanes();
    FOR_LANES(bin, 0, BINS) {
        uint votes = 0;
        for (int near = max((int)bin - 2, 0); near <= min((int)bin + 2, BINS - 1); ++near)
            votes += work->bins[0][near] * (3 - abs(near - (int)bin));
        const int away = (int)bin - BINS / 2;
        const float odds = 1 + (STEADY_LIGHT_ODDS - 1) / (1 + SQUARE(away) / 4.0f);
        if (votes > max(work->bins[1][0], 64u)) atomic_max(&work->best, (uint)(votes * odds) << 8 | bin);
    }
    syncLanes();
    const int away = work->best ? (int)(work->best & 255) - BINS / 2 : 0;
    return abs(away) <= 1 ? 1 : as_float(as_int(1.0f) + away * (1 << 18));
}

// Each of these two takes a step of least squares, and tells whether it was large.
INLINE bool refineLight(const Rules rules, const float* sums, Camera* camera) {
    if (!(sums[WEIGHT] > 0) || !(sums[LIGHT_LIGHT] > 0)) return false;
    float moved = 0;
    if (USES(EXPOSURE)) {
        // An even wall cannot tell a gain from an offset, so the offset is drawn towards 0.
        const float pull = OFFSET_STIFFNESS * sums[WEIGHT];
        const float weight = sums[WEIGHT] + pull;
        const float lightLight = sums[LIGHT_LIGHT] + sums[WEIGHT] * SQUARE(8 * rules.unit);
        const float residual = sums[RESIDUAL] - pull * (camera->offset + (camera->gain - 1) * rules.black);
        const float determinant = weight * lightLight - SQUARE(sums[LIGHT]);
        const float gain =
            clamp((weight * sums[LIGHT_RESIDUAL] - sums[LIGHT] * residual) / determinant, -0.5f, 1.0f);
        const float offset = (residual - sums[LIGHT] * gain) / weight;
        camera->gain *= 1 + gain;
        camera->offset += gain * (camera->offset - rules.black) + offset;
        moved = fabs(gain * sums[LIGHT] / sums[WEIGHT] + offset) + fabs(gain) * 30 * rules.unit;
    }
    if (USES(WHITE_BALANCE) && sums[CAST_WEIGHT] > 0) {
        const float2 cast = (float2)(sums[BLUE_RESIDUAL], sums[RED_RESIDUAL]) / sums[CAST_WEIGHT];
        camera->blueCast += cast.x;
        camera->redCast += cast.y;
        moved += (fabs(cast.x) + fabs(cast.y)) * sums[LIGHT] / sums[WEIGHT];
    }
    return moved > 0.5f * rules.unit;
}

INLINE void shiftBy(const Layout layout, float2 cells, Camera* camera) {
    const float farthest = FARTHEST_SHIFT * layout.cell;
    camera->shiftX = clamp(camera->shiftX + cells.x * layout.cell, -farthest, farthest);
    camera->shiftY = clamp(camera->shiftY + cells.y * layout.cell, -farthest, farthest);
}

INLINE bool refineShift(const Layout layout, const Rules rules, const float* sums, Camera* camera) {
    const float damping = 3 * SQUARE(rules.unit);
    const float xx = sums[SLOPE_XX] + damping;
    const float yy = sums[SLOPE_YY] + damping;
    const float2 cells = (float2)(yy * sums[SLOPE_X_RESIDUAL] - sums[SLOPE_XY] * sums[SLOPE_Y_RESIDUAL],
                                  xx * sums[SLOPE_Y_RESIDUAL] - sums[SLOPE_XY] * sums[SLOPE_X_RESIDUAL]) /
                         (xx * yy - SQUARE(sums[SLOPE_XY]));
    if (fabs(cells.x) + fabs(cells.y) < 0.05f) return false;
    // Outliers that are nearly inliers weigh the step down, so it is stretched.
    shiftBy(layout, clamp(1.3f * cells, -1.0f, 1.0f), camera);
    return true;
}

// Least squares reach about a cell, so a knock takes a search among whole cells.
INLINE float2 searchShift(MODEL, global const uchar* looksAt, const Camera camera, local Workspace* work) {
    const int side = 2 * FARTHEST_SHIFT + 1;
    clearBins(work);
    FOR_LANES(team, 0, TEAMS) {
        const Probe probe = probeOf(PASS_MODEL, looksAt, team, team % TEAM_PROBES);
        work->teams[0][team] = as_float(probe.index);
        work->teams[1][team] = (*SEEN(LUMA, probe.index) - camera.offset) / camera.gain;
        work->teams[2][team] = probe.weight;
    }
    syncLanes();
    const float far = (3 * camera.lumaNoise + 12 * rules.unit) / camera.gain;
    FOR_LANES(candidate, 0, side * side) {
        const int2 cells = (int2)(candidate % side, candidate / side) - FARTHEST_SHIFT;
        global const float* reference = LEARNED(REFERENCE, cells.y * layout.pitch + cells.x);
        float agreement = 0;
        for (int team = 0; team < TEAMS; ++team) {
            const float miss = fabs(reference[as_int(work->teams[0][team])] - work->teams[1][team]);
            agreement += work->teams[2][team] * (miss == miss ? MOST(far - miss, 0.0f) : 0.5f * far);
        }
        atomic_max(&work->best, (uint)(agreement / far * 1024) << 8 | candidate);
    }
    syncLanes();
    const int best = work->best & 255;
    return convert_float2((int2)(best % side, best / side) - FARTHEST_SHIFT);
}

// A subject that was learned with the ground moves as a shaken camera would, but only in its own part of
// the picture. So a shift has to mend outliers in many regions.
INLINE bool shiftIsWidespread(MODEL, global const uchar* looksAt, const Camera camera,
                              local Workspace* work) {
    const Step step = stepTo(layout, rules, camera);
    const Step none = stepTo(layout, rules, rules.last);
    syncLanes();
    FOR_LANES(team, 0, TEAMS) {
        int mended = 0;
        float misfitBefore = 0;
        float misfitAfter = 0;
        for (int number = 0; number < TEAM_PROBES; ++number) {
            const Probe probe = probeOf(PASS_MODEL, looksAt, team, number);
            const float luma = *SEEN(LUMA, probe.index);
            const float before =
                luma - LEAST(BRIGHTEST, predictedLuma(PASS_MODEL, camera, none, probe.index));
            const float after = luma - LEAST(BRIGHTEST, predictedLuma(PASS_MODEL, camera, step, probe.index));
            if (after != after || before != before) continue;
            const float limit = outlierLimit(rules, camera, probe);
            mended += (SQUARE(before) > limit) - (SQUARE(after) > limit);
            misfitBefore += probe.weight * LEAST(SQUARE(before) / limit, 1.0f);
            misfitAfter += probe.weight * LEAST(SQUARE(after) / limit, 1.0f);
        }
        work->teams[0][team] = mended;
        work->teams[1][team] = misfitAfter - (1 + SHIFT_HARM) * misfitBefore;
    }
    sumRegions(work, 2);
    int better = 0;
    int worse = 0;
    for (int region = 0; region < REGIONS; ++region) {
        better += work->regions[0][region] > 0;
        worse += work->regions[1][region] > 0;
    }
    return better - 2 * worse >= SHIFT_QUORUM;
}

// What a round of the fit does with its sums. Least squares only refine, so a jump is looked for first: in
// the light, then in its bands, which on a plain wall look like a shift, and then in place.
enum { JUMP_IN_LIGHT, JUMP_IN_BANDS, JUMP_IN_PLACE, REFINE, FINISH };

STRIP_KERNEL fitCamera(MODEL, global const uchar* looksAt, global Report* report) {
    local Workspace work;
    Camera camera = rules.last;
    float sums[SUM_COUNT];
    FOR_LANES(row, 0, layout.rows) {
        const RowContrast none = {0};
        report->rows[row] = none;
        *SEEN(BAND, cellIndex(layout, 0, row)) = 1;
    }
    bool burntOut = false;
    bool banded = false;
    bool stale = true;  // the sums are of another camera
    int task = JUMP_IN_LIGHT;
    for (int round = 0; stale || task <= FINISH; ++round) {
        if (stale) sumProbes(PASS_MODEL, looksAt, &camera, &work, sums);
        stale = false;
        if (round == 0) burntOut = sums[NEWLY_BURNT] > BURNT_SHARE * sums[VOTERS];
        if (task < REFINE && sums[OUTLIERS] <= JUMP_SHARE * sums[VOTERS]) task = REFINE;
        if (task == JUMP_IN_LIGHT && USES(EXPOSURE)) {
            const float gain = commonestGain(PASS_MODEL, looksAt, &work);
            scaleLight(rules, gain, &camera);
            if (gain != 1) camera.lumaNoise = rules.last.lumaNoise * MOST(gain, 1.0f);
            stale = gain != 1;
        }
        if (task == JUMP_IN_PLACE && USES(STABILISATION)) {
            const float2 cells = searchShift(PASS_MODEL, looksAt, camera, &work);
            shiftBy(layout, cells, &camera);
            stale = cells.x != 0 || cells.y != 0;
        }
        if (task == REFINE) {
            stale = refineLight(rules, sums, &camera);
            if (USES(STABILISATION)) stale |= refineShift(layout, rules, sums, &camera);
            if (stale && round < MOST_ROUNDS) continue;
            task = FINISH;
        }
        const bool shifted = camera.shiftX != rules.last.shiftX || camera.shiftY != rules.last.shiftY;
        if (task == FINISH && shifted && !shiftIsWidespread(PASS_MODEL, looksAt, camera, &work)) {
            camera.shiftX = rules.last.shiftX;
            camera.shiftY = rules.last.shiftY;
            stale = true;
        }
        if ((task == JUMP_IN_BANDS || task == FINISH) && USES(FLICKER)) {
            stale |= banded;
            banded = fitBands(PASS_MODEL, looksAt, &camera, &work);
            stale |= banded;
        }
        ++task;
    }
    camera.gain = clamp(camera.gain, 1.0f / 1024, 1024.0f);
    const bool strange = camera.gain > rules.strangeGain || camera.lumaNoise > rules.strangeLumaNoise ||
                         camera.chromaNoise > rules.strangeChromaNoise;
    camera.verdict = !USES(SCENE_CHANGE) ? EXPLAINED : burntOut ? BURNT_OUT : strange ? STRANGE : EXPLAINED;
    if (LANE == 0) report->camera = camera;
}
