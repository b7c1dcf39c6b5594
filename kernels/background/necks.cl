// Parts subjects that touch, in a crowd of round ones. Follows cells.cl.
//
// A round subject has no waist, so a chord that is short between two long ones is a neck between two
// subjects. Its middle is marked first, and the cut then runs from there to both ends, which leaves no
// bridge.

#define AXES 4
#define STRAIGHT_AXES 2  // which come first

// From one subject to the other, and along the chord. `reach` is the usual radius in such steps.
typedef struct {
    int along, across, reach;
} Axis;

INLINE Axis axisOf(const Layout layout, const Rules rules, int number) {
    const float radius = LEAST(rules.roundRadius / layout.cell, LARGEST_NECK_RADIUS);
    const int pitch = layout.pitch;
    const int steps[AXES] = {1, pitch, pitch + 1, pitch - 1};
    const Axis axis = {steps[number], steps[number ^ 1],
                       nearest(number < STRAIGHT_AXES ? radius : radius * M_SQRT1_2_F)};
    return axis;
}

INLINE Ints isSubject(MODEL, int index) {
    return (LOAD(FLAGS(ROLE, index)) & SUBJECT) != 0;
}

// The contrast of the subject whose middle would lie this way; 0 if there is none.
INLINE Floats bodyContrast(MODEL, int index, int along, int reach) {
    const Floats nearer = LOAD(SEEN(DISTANCE, index + (reach + 1) / 2 * along));
    const Floats middle = LOAD(SEEN(DISTANCE, index + reach * along));
    return isSubject(PASS_MODEL, index + reach * along) ? most(nearer, middle) : 0.0f;
}

// Times the contrast. A cell counts in part around the outline's level, which sees finer than cells do.
INLINE Floats coverOf(MODEL, int index, Floats contrast) {
    const Floats above = LOAD(SEEN(DISTANCE, index)) - OUTLINE_LEVEL * contrast;
    return least(most(0.5f * contrast + 2 * above, 0.0f), contrast);
}

// The two parts of a chord on either side of a cell, times the contrast.
typedef struct {
    Floats before, after;
} Chord;

INLINE Chord chordAt(MODEL, int index, const Axis axis, Floats contrast) {
    const Floats own = 0.5f * coverOf(PASS_MODEL, index, contrast);
    Chord chord = {own, own};
    for (int i = 1; i <= axis.reach; ++i) {
        chord.before += coverOf(PASS_MODEL, index - i * axis.across, contrast);
        chord.after += coverOf(PASS_MODEL, index + i * axis.across, contrast);
    }
    return chord;
}

INLINE Floats lengthAt(MODEL, int index, const Axis axis, Floats contrast) {
    const Chord chord = chordAt(PASS_MODEL, index, axis, contrast);
    return chord.before + chord.after;
}

// As a share of the bodies on both sides; NEVER unless the chord is shorter than those beside it.
// Lying off the centre by more than half a cell counts against it, since it then runs into a body.
INLINE Floats neckWidth(MODEL, int index, const Axis axis) {
    const Floats contrast = least(bodyContrast(PASS_MODEL, index, axis.along, axis.reach),
                                  bodyContrast(PASS_MODEL, index, -axis.along, axis.reach));
    if (axis.reach < SMALLEST_NECK_REACH || !ANY(contrast > 0)) return NEVER;
#define LENGTH_AT(steps) lengthAt(PASS_MODEL, index + (steps)*axis.along, axis, contrast)
    const Floats body = least(LENGTH_AT(-axis.reach), LENGTH_AT(axis.reach));
    const Floats beside = least(LENGTH_AT(-1), LENGTH_AT(1));
#undef LENGTH_AT
    const Chord chord = chordAt(PASS_MODEL, index, axis, contrast);
    const Floats length = chord.before + chord.after;
    const Floats offCentre = most(fabs(chord.before - chord.after) - contrast, 0.0f);
    const Ints isWaist = (body > LEAST_BODY * (2 * axis.reach + 1) * contrast) & (length <= beside);
    return isWaist ? (length + offCentre) / body : NEVER;
}

// From a neck to both ends of its chord. Cuts may cross, since all write the same value.
INLINE void cutChord(MODEL, int index, int number) {
    const Axis axis = axisOf(layout, rules, number);
    // Closing would bridge a single line of the smallest cells, or one whose cells meet at their corners.
    const int second = number >= STRAIGHT_AXES ? 1 : layout.cell == 2 ? axis.along : 0;
    for (int way = -1; way <= 1; way += 2) {
        for (int i = 0; i <= axis.reach; ++i) {
            const int cell = index + way * i * axis.across;
            *SEEN(THRESHOLD, cell) = NEVER;
            *SEEN(THRESHOLD, cell - second) = NEVER;
            if (!(*FLAGS(ROLE, cell) & SUBJECT)) break;
        }
    }
}

// Runs after setThresholds. A cell is cut on the axis on which it is the narrowest neck.
kernel void cutNecks(MODEL) {
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, get_global_id(1));
        const Ints subject = isSubject(PASS_MODEL, index);
        if (!ANY(subject)) continue;
        Floats narrowest = NECK_WIDTH;
        Ints best = -1;
        for (int number = 0; number < AXES; ++number) {
            const Floats width = neckWidth(PASS_MODEL, index, axisOf(layout, rules, number));
            best = subject & (width < narrowest) ? (Ints)number : best;
            narrowest = least(width, narrowest);
        }
        int axes[STRIDE];
        STORE(best, axes);
        for (int lane = 0; lane < STRIDE; ++lane) {
            if (axes[lane] >= 0) cutChord(PASS_MODEL, index + lane, axes[lane]);
        }
    }
}
