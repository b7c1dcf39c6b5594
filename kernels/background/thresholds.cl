// The squared distance that makes a pixel part of a subject, for each cell. Follows cells.cl.
//
// It is none inside a subject, and on its outline a share of the contrast there, which puts the outline where
// the edge is however strong the subject. A given threshold holds everywhere but on ghosts.

kernel void setThresholds(MODEL) {
    FOR_EACH_STRIDE(x) {
        const int index = cellIndex(layout, x, get_global_id(1));
        Floats subjects = 0.0f;
        Floats cells = 0.0f;
        Floats contrast = 0.0f;
        Ints roles = 0;
#pragma unroll
        for (int i = 0; i < 9; ++i) {
            const Floats distance = LOAD(SEEN(DISTANCE, neighbour(layout, index, i)));
            const Ints role = LOAD(FLAGS(ROLE, neighbour(layout, index, i)));
            roles |= role;
            subjects += (role & SUBJECT) != 0 ? 1.0f : 0.0f;
            cells += distance == distance ? 1.0f : 0.0f;
            contrast = most(distance, contrast);
        }
        const Ints isShade =
            ((LOAD(FLAGS(KIND, index)) & CHANGED) != 0) & ((LOAD(FLAGS(ROLE, index)) & SUBJECT) == 0);
        const Floats onOutline =
            most(SQUARE(OUTLINE_NOISE) * LOAD(SEEN(NOISE, index)), square(OUTLINE_LEVEL * contrast));
        const Floats chosen = subjects > INTERIOR_SHARE * cells ? -1.0f
                              : (subjects == 0) | isShade       ? NEVER
                                                                : onOutline;
        const Floats given = (roles & GHOST) != 0 ? NEVER : (Floats)SQUARE(rules.threshold);
        PUT(rules.threshold < 0 ? chosen : given, SEEN(THRESHOLD, index));
    }
}
