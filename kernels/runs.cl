// A mask as runs, and which of them touch.

typedef struct {
    Place start, end;
} Span;

typedef struct {
    global ulong* mask;
    global uint* edgesBefore;  // for each word; half of it is a slot
    global Span* spans;        // for each slot
    uint rowWords;
    uint reach;  // 1 if diagonal neighbours touch
} Runs;

// Scattered writes are slow on a GPU, so as many edges as fit pass through local memory.
#define STAGED_EDGES (SERIAL ? 0 : STRIP_SLOTS / 2)

HELPER void putEdge(uint edge, Place place, local Place* staged, global Place* places) {
    if (edge < STAGED_EDGES) {
        staged[edge] = place;
    } else {
        places[edge] = place;
    }
}

// Lists the runs of the strip's mask and gives the slot after the last. That slot touches nothing.
HELPER uint findRuns(Strip strip, Runs runs, local Place* staged, local uint* room) {
    global Place* places = (global Place*)(runs.spans + strip.firstSlot);
    uint edgeCount = 0;
    FOR_ALL_LANES(word, strip.firstWord, strip.endWord) {
        const bool inside = word < strip.endWord;
        const ulong bits = inside ? runs.mask[word] : 0;
        const uint carry = inside && word > strip.firstWord ? runs.mask[word - 1] >> 63 : 0;
        Place place = 0;
        ulong edges = 0;
        bool openAtRowEnd = false;
        if (bits | carry) {
            place = placeOfWord(strip, word);
            edges = edgesIn(bits, X_OF(place) ? carry : 0);
            openAtRowEnd = bits >> 63 && X_OF(place) + 64 == strip.width;
        }
        uint edge = scanLanes(countBits(edges) + openAtRowEnd, &edgeCount, room);
        if (inside) runs.edgesBefore[word] = 2 * strip.firstSlot + edge;
        for (; edges; edges &= edges - 1) putEdge(edge++, place + lowestBit(edges), staged, places);
        if (openAtRowEnd) putEdge(edge, place + 64, staged, places);
    }
    syncLanes();
    FOR_LANES(edge, 0, min(edgeCount, STAGED_EDGES)) places[edge] = staged[edge];
    if (LANE == 0) places[edgeCount] = UINT_MAX;
    return strip.firstSlot + edgeCount / 2;
}

// The first run from row `y` on that does not end to the left of `span`'s reach.
HELPER uint firstCandidate(Runs runs, Span span, uint y) {
    const uint x = max(X_OF(span.start), runs.reach) - runs.reach;
    const uint word = y * runs.rowWords + x / 64;
    return runFromBit(runs.mask[word], runs.edgesBefore[word], x % 64);
}

// Two runs in neighbouring rows touch only if the upper is the first that the lower touches, or the lower
// bridges the gap before the upper. So each run has at most two links. Both give `run` if there is none.
HELPER uint firstAbove(Runs runs, uint run) {
    const Span span = runs.spans[run];
    const uint above = firstCandidate(runs, span, Y_OF(span.start) - 1);
    return runs.spans[above].start < span.end - ROW_STEP + runs.reach ? above : run;
}

HELPER uint bridgeBelow(Runs runs, uint run) {
    const Span span = runs.spans[run];
    const uint below = firstCandidate(runs, span, Y_OF(span.start) + 1);
    return runs.spans[below].start < runs.spans[run - 1].end + ROW_STEP + runs.reach ? below : run;
}

// The first slot of a row of the strip.
HELPER uint rowStart(Runs runs, uint y) {
    return runs.edgesBefore[y * runs.rowWords] / 2;
}
