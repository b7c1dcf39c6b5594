// Tells a subject from a ghost, the place where the ground wrongly holds one. Follows cells.cl.
//
// A subject's rim is an edge in the frame, and a ghost's an edge in the ground. Each cell on a region's rim
// votes -1 for the first and 1 for the second. Texture scatters the votes, but leaves their mean alone.

#define VOTE_STEPS 256

// Sums over a region, in integers so that their order does not matter. Pairs are for the side where the frame
// is below the ground, and for the side where it is above.
typedef struct {
    int seeds, substance;
    int fresh[2], freshLight;  // cells that no subject covered before
    int rim[2], votes[2], squares[2];
    int softRim, stillness;
    int padding[3];
} Tally;

INLINE float colorStep(MODEL, int firstPlane, int from, int to) {
    const float luma = *SEEN(firstPlane, from) - *SEEN(firstPlane, to);
    const float blue = *SEEN(firstPlane + 1, from) - *SEEN(firstPlane + 1, to);
    const float red = *SEEN(firstPlane + 2, from) - *SEEN(firstPlane + 2, to);
    return SQUARE(luma) + MOST(SQUARE(CHROMA_WEIGHT) * (SQUARE(blue) + SQUARE(red)), 0.0f);
}

// By the channel that differs most. A ghost lies on the other side from its subject.
INLINE int sideOf(MODEL, int index) {
    const float luma = *SEEN(LUMA, index) - *SEEN(EXPECTED_LUMA, index);
    const float blue = CHROMA_WEIGHT * (*SEEN(BLUE, index) - *SEEN(EXPECTED_BLUE, index));
    const float red = CHROMA_WEIGHT * (*SEEN(RED, index) - *SEEN(EXPECTED_RED, index));
    const float chroma = fabs(blue) > fabs(red) ? blue : red;
    return (fabs(chroma) > fabs(luma) ? chroma : luma) > 0;
}

// The rim is where the distance crosses a share of the region's mean. A vote spans the whole slope there,
// so that a soft edge counts as a sharp one does, whatever the texture under it.
INLINE void voteOnRim(MODEL, int index, int outwards, int cellsToBox, float mean, Tally* tally) {
    global const float* distance = SEEN(RELATIVE_DISTANCE, 0);
    const float level = RIM_LEVEL * mean;
    // A ghost's rim is an edge in the ground and so counts as noisy, which ends the region short of it.
    const float next = distance[index + outwards];
    if (next != next || (*FLAGS(KIND, index + outwards) & IGNORED) ||
        (next >= level && (*FLAGS(KIND, index + outwards) & CHANGED)))
        return;
    int outer = index + outwards;
    for (int step = 2; step <= 4; ++step) {
        const int beyond = index + step * outwards;
        const bool arrived = distance[outer] < level;
        if (distance[beyond] < distance[outer]) outer = beyond;
        if (arrived) break;
    }
    if (distance[outer] >= level) return;
    // A gap within the region may be where a subject lies on its own ghost, so only the outside votes.
    for (int step = 2; step <= cellsToBox; ++step) {
        const int ahead = index + step * outwards;
        if ((*FLAGS(KIND, ahead) & CHANGED) && distance[ahead] > 0.5f * mean) return;
    }
    int inner = index;
    for (int reach = 1; reach <= CELL_MARGIN; reach *= 2) {
        const int within = index - reach * outwards;
        if (!(distance[within] >= level)) break;
        if (distance[within] > 1.15f * distance[inner]) inner = within;
        if (distance[inner] > mean) break;
    }
    const float inFrame = colorStep(PASS_MODEL, LUMA, inner, outer);
    const float inGround = colorStep(PASS_MODEL, EXPECTED_LUMA, inner, outer);
    const int side = sideOf(PASS_MODEL, inner);
    const float change = SQUARE(*SEEN(DISTANCE, inner) - *SEEN(DISTANCE, outer)) + SQUARE(rules.unit);
    const int vote = (int)(VOTE_STEPS * clamp((inGround - inFrame) / change, -LOUDEST_VOTE, LOUDEST_VOTE));
    tally->votes[side] += vote;
    tally->squares[side] += SQUARE(vote) / VOTE_STEPS;
    tally->stillness += (int)(VOTE_STEPS * LEAST(*SEEN(STILL_AROUND, index) / SETTLING_SECONDS, 1.0f));
    const float softest = rules.side ? ONE_SIDED_SOFT_RIM : SOFT_RIM;
    tally->softRim += !(distance[index - 2 * outwards] - distance[outer] > softest * mean);
    tally->rim[side] += 1;
}

// What a sum of votes may be off by chance.
INLINE float scatterOf(int rim, int votes, int squares) {
    const float deviations = (float)squares * VOTE_STEPS - SQUARE((float)votes) / MOST(rim, 1);
    return VOTE_STEPS + VOTE_DEVIATIONS * sqrt(MOST(deviations, 0.0f));
}

// A bit for each side whose own rim votes clearly for a ghost, or with `sign` -1 for a subject. A subject
// that has not left its own ghost yet is one region with it, but mostly lies on the other side.
INLINE int clearSides(const Tally tally, int sign) {
    const float margin = LEAST_SIDE_SHARE * (tally.rim[0] + tally.rim[1]);
    int sides = 0;
    for (int side = 0; side < 2; ++side) {
        const float needed = VOTE_STEPS * (CLEAR_VOTE * tally.rim[side] + margin) +
                             scatterOf(tally.rim[side], tally.votes[side], tally.squares[side]);
        sides |= (sign * tally.votes[side] > needed) << side;
    }
    return sides;
}

// A bit for each side that is likely a ghost. The longer the region has been still, the less that takes.
INLINE int likelyGhostSides(const Rules rules, const Tally tally) {
    const int rim = tally.rim[0] + tally.rim[1];
    const int votes = tally.votes[0] + tally.votes[1];
    const float stillness = rules.rehearsal ? 0 : tally.stillness;
    const float needed = VOTE_STEPS * GHOST_VOTE * rim + (STILL_GHOST_VOTE - GHOST_VOTE) * stillness +
                         scatterOf(rim, votes, tally.squares[0] + tally.squares[1]);
    return votes > needed ? 3 & ~clearSides(tally, -1) : clearSides(tally, 1);
}
