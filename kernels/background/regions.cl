// Judges each connected region of changed cells as a whole. Follows rims.cl and the labeller's files.
//
// A region with no strong evidence anywhere is noise (hysteresis), and one that shade explains is light. So
// is a large one that appears at once and has a soft rim. What is neither of these nor a ghost is a subject.

#define MASS_STEPS 32

#define REGIONS_PARAMETERS                                                                    \
    global const ulong *changed, global const uint *edgesBefore, global const uint *runParts, \
        global uint *partParents, global const Sums *sums, global Tally *tallies

INLINE uint regionAt(const Layout layout, REGIONS_PARAMETERS, int x, int y) {
    const uint word = y * ((layout.columns + 63) / 64) + x / 64;
    return findRootPart(partParents, runParts[runFromBit(changed[word], edgesBefore[word], x % 64)]);
}
#define REGION_AT(x, y) regionAt(layout, changed, edgesBefore, runParts, partParents, sums, tallies, x, y)

INLINE void addTally(global Tally* to, const Tally tally) {
    // Only whether these two pass a limit matters, so a stale look at them can spare an atomic.
    if (tally.seeds && to->seeds <= MASS_STEPS * SEED_MASS) atomic_add(&to->seeds, tally.seeds);
    if (tally.substance && to->substance <= MASS_STEPS * SUBSTANCE_MASS)
        atomic_add(&to->substance, tally.substance);
    if (tally.freshLight) atomic_add(&to->freshLight, tally.freshLight);
    if (tally.softRim) atomic_add(&to->softRim, tally.softRim);
    if (tally.stillness) atomic_add(&to->stillness, tally.stillness);
    for (int side = 0; side < 2; ++side) {
        if (tally.fresh[side]) atomic_add(&to->fresh[side], tally.fresh[side]);
        if (!tally.rim[side]) continue;
        atomic_add(&to->rim[side], tally.rim[side]);
        atomic_add(&to->votes[side], tally.votes[side]);
        atomic_add(&to->squares[side], tally.squares[side]);
    }
}

kernel void tallyRegions(MODEL, global const Report* report, REGIONS_PARAMETERS) {
    const int y = get_global_id(1);
    const int shift = cellShift(layout, report->camera);
    const Tally empty = {0};
    Tally tally = empty;
    uint region = NONE;
    float mean = 0;
    int last = -2;
    FOR_EACH_COLUMN(x, layout.columns) {
        const int index = cellIndex(layout, x, y);
        if (!(*FLAGS(KIND, index) & CHANGED)) continue;
        if (x != last + 1) {
            if (region != NONE) addTally(tallies + region, tally);
            tally = empty;
            region = REGION_AT(x, y);
            mean = (float)(uint)(sums[region].luma / sums[region].area) / LEVELS;
        }
        last = x;
        const float change = *SEEN(CHANGE, index);
        tally.seeds += (int)(MASS_STEPS * clamp(MOST(change - STRONG_EVIDENCE,
                                                     FAINT_SEED_SHARE * (change - WEAK_EVIDENCE)),
                                                0.0f, 2 * SEED_MASS));
        tally.substance +=
            (int)(MASS_STEPS * clamp(*SEEN(SUBSTANCE, index) - EVIDENCE_CAP, 0.0f, 2 * SUBSTANCE_MASS));
        if (*LEARNED(COVERED_FOR, index + shift) == 0) {
            tally.fresh[sideOf(PASS_MODEL, index)] += 1;
            tally.freshLight += sideOf(PASS_MODEL, index) && !(*FLAGS(KIND, index) & SOLID);
        }
        if (*SEEN(RELATIVE_DISTANCE, index) < RIM_LEVEL * mean) continue;
        global const Sums* box = sums + region;
        voteOnRim(PASS_MODEL, index, 1, box->right - x, mean, &tally);
        voteOnRim(PASS_MODEL, index, -1, x - box->left, mean, &tally);
        voteOnRim(PASS_MODEL, index, layout.pitch, box->bottom - y, mean, &tally);
        voteOnRim(PASS_MODEL, index, -layout.pitch, y - box->top, mean, &tally);
    }
    if (region != NONE) addTally(tallies + region, tally);
}

// Whether at most `mayBeOpen` of 8 rays, which start `skip` cells away, leave the region before a solid cell.
INLINE bool isEnclosed(MODEL, int index, int skip, int mayBeOpen) {
    const int pitch = layout.pitch;
    const int strides[8] = {1, -pitch - 1, pitch, 1 - pitch, -1, pitch + 1, -pitch, pitch - 1};
#pragma unroll 1
    for (int ray = 0; ray < 8; ++ray) {
        global const int* kind = FLAGS(KIND, index + skip * strides[ray]);
        while ((*kind & (CHANGED | SOLID)) == CHANGED) kind += strides[ray];
        if (!(*kind & SOLID) && --mayBeOpen < 0) return false;
    }
    return true;
}

// A part of a subject may look like shade, but it lies between solid parts, where a cast shadow trails off.
// A faint edge has to face others across such a part, or it is a flaw in a shadow or a reflection.
INLINE bool belongsToSubject(MODEL, int index) {
    // What is as strong as a known subject may be one, however strong the others are.
    const float whole = rules.faintestContrast > 0 ? rules.faintestContrast : rules.contrast;
    const bool faint = *SEEN(DISTANCE, index) < FAINT_PART_SHARE * whole;
    const bool solid = *FLAGS(KIND, index) & SOLID;
    if (!USES(ENCLOSURE) || (solid && !(faint && USES(FAINT_PARTS)))) return solid;
    const int mayBeOpen = solid ? OPEN_EDGE_RAYS : !faint ? OPEN_RAYS : USES(FAINT_PARTS) ? OPEN_RAYS - 1 : 0;
    return isEnclosed(PASS_MODEL, index, solid ? 3 : 0, mayBeOpen);
}

// A bit for the side on which a lamp has come on or gone off, if one has.
INLINE int lampSides(const Layout layout, const Rules rules, const Tally tally, int area) {
    const int side = tally.fresh[1] > tally.fresh[0];
    const int fresh = max(tally.fresh[0], tally.fresh[1]);
    const bool sudden = fresh > LAMP_COVERAGE * layout.columns * layout.rows && 2 * fresh > area;
    const bool soft = 2 * tally.softRim >= tally.rim[0] + tally.rim[1];
    const bool patchOfLight = rules.dropsShadows && tally.freshLight > 0.9f * fresh;
    return (sudden && (soft || patchOfLight)) << side;
}

typedef struct {
    bool strong, solid;
    int lampSides, ghostSides, clearGhostSides;
} Verdict;

INLINE Verdict verdictOn(const Layout layout, const Rules rules, const Tally tally, int area) {
    const Verdict verdict = {.strong = tally.seeds > MASS_STEPS * SEED_MASS || !USES(HYSTERESIS),
                             .solid = tally.substance > MASS_STEPS * SUBSTANCE_MASS || !USES(HYSTERESIS),
                             .lampSides = USES(LAMPS) ? lampSides(layout, rules, tally, area) : 0,
                             .ghostSides = USES(GHOSTS) ? likelyGhostSides(rules, tally) : 0,
                             .clearGhostSides = USES(GHOSTS) ? clearSides(tally, 1) : 0};
    return verdict;
}

// Ground that has been seen for long gives way only to what has been still for long.
INLINE bool hasSettled(MODEL, int index, int place) {
    return *SEEN(STILL_AROUND, index) >= LEAST(PATIENCE * *LEARNED(SUPPORT, place), SETTLING_SECONDS);
}

INLINE int roleOfChanged(MODEL, const Verdict verdict, int index, int place) {
    const int side = 1 << sideOf(PASS_MODEL, index);
    if (verdict.lampSides & side && *LEARNED(COVERED_FOR, place) == 0) return GHOST | ADOPTED;
    const int cover = verdict.strong ? COVERED : 0;
    const float still = *SEEN(STILL_AROUND, index);
    if (verdict.ghostSides & side) {
        if (rules.rehearsal ? verdict.strong : hasSettled(PASS_MODEL, index, place))
            return cover | GHOST | ADOPTED;
        if (verdict.clearGhostSides & side || still >= HIDING_SECONDS) return cover | GHOST;
    }
    if (!verdict.strong || !verdict.solid)
        return !rules.rehearsal && still >= SETTLING_SECONDS ? cover | ADOPTED : cover;
    return belongsToSubject(PASS_MODEL, index) ? cover | SUBJECT : cover;
}

INLINE void addSubjectCell(MODEL, int index, RowContrast* row) {
    const float distance = *SEEN(DISTANCE, index);
    const float luma = *SEEN(LUMA, index);
    const float expected = *SEEN(EXPECTED_LUMA, index);
    const float contrast = LEAST(distance / rules.unit, BRIGHTEST);
    const float weight = SQUARE(contrast) / 64;
    row->weight += (uint)(weight * 256);
    row->contrast += (uint)(weight * contrast);
    row->relativeContrast += (uint)(weight * 256 * LEAST(*SEEN(RELATIVE_DISTANCE, index), 1.0f));
    if (!rules.rehearsal || *SEEN(CHANGE, index) < EVIDENCE_CAP) return;
    row->notBrighter += luma - expected < ONE_SIDED_SHARE * distance;
    row->notDarker += expected - luma < ONE_SIDED_SHARE * distance;
}

// Gives each cell its ROLE. A frame that the camera's fit does not explain is one ghost.
kernel void judgeRegions(MODEL, global Report* report, REGIONS_PARAMETERS) {
    const int y = get_global_id(1);
    const int shift = cellShift(layout, report->camera);
    const bool explained = report->camera.verdict == EXPLAINED;
    RowContrast row = {0};
    Verdict verdict = {0};
    int last = -2;
    FOR_EACH_COLUMN(x, layout.columns) {
        const int index = cellIndex(layout, x, y);
        const int kind = explained ? *FLAGS(KIND, index) : 0;
        int role = explained ? 0 : GHOST;
        if (kind & WRONG_SIDE && hasSettled(PASS_MODEL, index, index + shift)) role = ADOPTED;
        if (kind & CHANGED) {
            if (x != last + 1) {
                const uint region = REGION_AT(x, y);
                verdict = verdictOn(layout, rules, tallies[region], sums[region].area);
            }
            last = x;
            role = roleOfChanged(PASS_MODEL, verdict, index, index + shift);
            if (role & SUBJECT) addSubjectCell(PASS_MODEL, index, &row);
        }
        *FLAGS(ROLE, index) = role;
    }
    if (!row.weight) return;
    if (row.notBrighter) atomic_add(&report->rows[y].notBrighter, row.notBrighter);
    if (row.notDarker) atomic_add(&report->rows[y].notDarker, row.notDarker);
    atomic_add(&report->rows[y].weight, row.weight);
    atomic_add(&report->rows[y].contrast, row.contrast);
    atomic_add(&report->rows[y].relativeContrast, row.relativeContrast);
}
