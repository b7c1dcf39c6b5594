// The first launch of labelling. A part is a component as far as one strip sees it.

HELPER void linkRuns(Strip strip, Runs runs, uint endRun, RunParents parents) {
    const uint first = strip.firstSlot;
    const uint secondRow = strip.top + 1 == strip.bottom ? endRun : rowStart(runs, strip.top + 1);
    FOR_LANES(run, 0, secondRow - first) parents[run] = run;
    FOR_LANES(run, secondRow, endRun) {
        const uint above = firstAbove(runs, run) - first;
        parents[run - first] = above;
        if (SERIAL) parents[run - first] = parents[above];
    }
    syncLanes();
    const uint lastRow = rowStart(runs, strip.bottom - 1);
    FOR_LANES(run, first + 1, lastRow) {
        const uint below = bridgeBelow(runs, run);
        if (below != run) uniteRuns(parents, run - first, below - first);
    }
}

// Gives the strip's runs their parts, numbered in order, and returns the slot after the last part.
HELPER uint numberParts(Strip strip, uint runCount, RunParents parents, global uint* runParts,
                        local uint* room) {
    const uint2 share = laneShare(runCount);
    uint roots = 0;
    for (uint run = share.x; run < share.y; ++run) roots += parents[run] == run;
    uint endPart = strip.firstSlot;
    uint part = scanLanes(roots, &endPart, room);
    for (uint run = share.x; run < share.y; ++run) {
        // A single lane has been to the parent already, and needs no second pass.
        const uint parent = parents[run];
        if (SERIAL || parent == run) runParts[run] = part;
        if (SERIAL) runParts[run] = runParts[parent];
        part += parent == run;
    }
    if (SERIAL) return endPart;
    syncLanes();
    FOR_LANES(run, 0, runCount) {
        if (parents[run] != run) runParts[run] = runParts[findRootRun(parents, run)];
    }
    return endPart;
}

#if SERIAL

HELPER void sumParts(Strip strip, uint2 ends, global const Span* spans, global const uint* runParts,
                     Luma luma, local uint* work, global Sums* sums) {
    for (uint part = strip.firstSlot; part < ends.y; ++part) sums[part] = emptySums(part);
    for (uint run = strip.firstSlot; run < ends.x; ++run) {
        const Sums own = sumsOfSpan(spans[run], 0, lumaOfSpan(luma, strip.rowWords, spans[run]));
        sums[runParts[run]] = combineSums(sums[runParts[run]], own);
    }
}

#else

// A part's sums for the quick atomics of local memory. They fit 32 bits because a strip has fewer than
// 2^16 pixels, its rows count from its top, and `xx` is added up in two pieces.
typedef struct {
    uint area, x, y, xxLow, xxHigh, xy, yy, luma, left, right, rowBits;
} Tally;
#define XX_SPLIT 16
#define TALLIES (STRIP_SLOTS * (uint)sizeof(ushort) / (uint)sizeof(Tally))

HELPER void addToTally(local Tally* to, Sums sums) {
    atomic_add(&to->area, sums.area);
    atomic_add(&to->x, (uint)sums.x);
    atomic_add(&to->y, (uint)sums.y);
    atomic_add(&to->xxLow, (uint)sums.xx % (1 << XX_SPLIT));
    atomic_add(&to->xxHigh, (uint)(sums.xx >> XX_SPLIT));
    atomic_add(&to->xy, (uint)sums.xy);
    atomic_add(&to->yy, (uint)sums.yy);
    atomic_add(&to->luma, (uint)sums.luma);
    atomic_min(&to->left, sums.left);
    atomic_max(&to->right, sums.right);
    atomic_or(&to->rowBits, 1u << sums.top | 1u << sums.bottom);
}

HELPER Sums sumsOfTally(Tally tally, uint top, uint part) {
    const ulong shift = top;
    const Sums sums = {.x = tally.x,
                       .y = tally.y + shift * tally.area,
                       .xx = tally.xxLow + ((ulong)tally.xxHigh << XX_SPLIT),
                       .xy = tally.xy + shift * tally.x,
                       .yy = tally.yy + shift * (2 * tally.y + shift * tally.area),
                       .luma = tally.luma,
                       .area = tally.area,
                       .left = tally.left,
                       .top = top + lowestBit(tally.rowBits),
                       .right = tally.right,
                       .bottom = top + 31 - clz(tally.rowBits),
                       .firstPart = part};
    return sums;
}

// Adds up the parts from `batch` on that have a tally. A lane gathers neighbouring runs of one part
// first, or a giant blob would have all lanes queue for the same atomics.
HELPER void tallyRuns(Strip strip, uint endRun, global const Span* spans, global const uint* runParts,
                      Luma luma, uint batch, local Tally* tallies) {
    const uint2 share = strip.firstSlot + laneShare(endRun - strip.firstSlot);
    Sums gathered = emptySums(0);
    uint gatheredFor = 0;
    for (uint run = share.x; run < share.y; ++run) {
        const uint tally = runParts[run] - batch;
        const Span span = spans[run];
        if (tally >= TALLIES) continue;
        if (gathered.area && tally != gatheredFor) {
            addToTally(tallies + gatheredFor, gathered);
            gathered = emptySums(0);
        }
        gathered = combineSums(gathered, sumsOfSpan(span, strip.top, lumaOfSpan(luma, strip.rowWords, span)));
        gatheredFor = tally;
    }
    if (gathered.area) addToTally(tallies + gatheredFor, gathered);
}

HELPER void sumParts(Strip strip, uint2 ends, global const Span* spans, global const uint* runParts,
                     Luma luma, local uint* work, global Sums* sums) {
    local Tally* tallies = (local Tally*)work;
    for (uint batch = strip.firstSlot; batch < ends.y; batch += TALLIES) {
        const uint count = min(ends.y - batch, TALLIES);
        const Tally empty = {.left = UINT_MAX};
        FOR_LANES(i, 0, count) tallies[i] = empty;
        syncLanes();
        tallyRuns(strip, ends.x, spans, runParts, luma, batch, tallies);
        syncLanes();
        FOR_LANES(i, 0, count) sums[batch + i] = sumsOfTally(tallies[i], strip.top, batch + i);
    }
}

#endif

// `stripEnds` gets the slots after the strip's last run and last part.
STRIP_KERNEL findParts(Grid grid, global const uchar* samples, global const ulong* given, Cut cut, uint reach,
                       global ulong* mask, global uint* edgesBefore, global uint* wordLuma,
                       global Span* spans, global uint* runParts, global uint* partParents, global Sums* sums,
                       global uint2* stripEnds) {
    DECLARE_SCAN_ROOM(room);
    local uint work[STRIP_SLOTS / 2];  // in turn: edges, the runs' parents, the parts' tallies
    const Strip strip = ownStrip(grid);
    const Runs runs = {mask, edgesBefore, spans, strip.rowWords, reach};
    const Luma luma = {samples, cut.deep, wordLuma};
    FOR_LANES(word, strip.firstWord, strip.endWord) {
        const ulong bits = sourceWord(strip, word, samples, given, cut);
        mask[word] = bits;
        if (bits == ULONG_MAX) wordLuma[word] = sumWord(samples, cut.deep, word);
    }
    syncLanes();
    uint2 ends;
    ends.x = findRuns(strip, runs, work, room);
    syncLanes();
    linkRuns(strip, runs, ends.x, (RunParents)work);
    syncLanes();
    ends.y = numberParts(strip, ends.x - strip.firstSlot, (RunParents)work, runParts + strip.firstSlot, room);
    syncLanes();
    sumParts(strip, ends, spans, runParts, luma, work, sums);
    FOR_LANES(part, strip.firstSlot, ends.y) partParents[part] = part;
    if (LANE == 0) stripEnds[strip.index] = ends;
}
