// Connected components in three launches, and their lists. A part is a component as far as one strip
// sees it; a blob is a set of parts, whose root is the first and gathers the sums of all.

// `limits` are the smallest and the largest area.
HELPER uint isKept(uint area, uint2 limits) {
    return (area >= limits.x) & (area <= limits.y);
}

// Gives each root run a part, in order, and returns the slot after the last part.
HELPER uint numberParts(Strip strip, uint endRun, global const uint* runParents, global uint* runParts,
                        local uint* room) {
    uint endPart = strip.firstSlot;
    FOR_ALL_LANES(run, strip.firstSlot, endRun) {
        const uint part = scanLanes(run < endRun && runParents[run] == run, &endPart, room);
        if (run < endRun) runParts[run] = part;
    }
    return endPart;
}

// Gives the other runs their root's part, and adds up the parts. A lane takes neighbouring runs and
// gathers those of one part, or a giant blob would have all lanes queue for the same atomics.
HELPER void sumParts(Strip strip, Runs runs, uint endRun, global uint* runParents, global uint* runParts,
                     global const uchar* luma, bool deep, global const uint* wordLuma, global Sums* sums) {
    const uint share = (endRun - strip.firstSlot + LANES - 1) / LANES;
    const uint begin = strip.firstSlot + LANE * share;
    const uint end = min(begin + share, endRun);
    Sums gathered = emptySums();
    uint gatheredPart = 0;
    for (uint run = begin; run < end; ++run) {
        // A single lane has been to the parent already.
        const uint part = runParts[SERIAL ? runParents[run] : findRoot(runParents, run)];
        runParts[run] = part;
        const Span span = runs.spans[run];
        const Sums own = sumsOfSpan(span, lumaOfSpan(luma, deep, wordLuma, strip.rowWords, span));
        if (SERIAL) {
            sums[part] = combineSums(sums[part], own);
            continue;
        }
        if (gathered.area && part != gatheredPart) {
            atomicAddSums(sums + gatheredPart, gathered);
            gathered = emptySums();
        }
        gathered = combineSums(gathered, own);
        gatheredPart = part;
    }
    if (gathered.area) atomicAddSums(sums + gatheredPart, gathered);
}

// `ends` gets the slots after the strip's last run and last part. `keptCounts` gets how many of its parts
// are within the limits, which mergeParts corrects.
STRIP_KERNEL labelStrips(uint2 size, global const uchar* luma, global const ulong* given, Cut cut, uint reach,
                         uint2 limits, global ulong* mask, global uint* edgesBefore, global uint* wordLuma,
                         global Span* spans, global uint* runParents, global uint* runParts,
                         global uint* partParents, global Sums* sums, global uint2* ends,
                         global uint* keptCounts) {
    local uint room[SCAN_ROOM];
    const Strip strip = ownStrip(size);
    const Runs runs = {mask, edgesBefore, spans, strip.rowWords, reach};
    FOR_LANES(word, strip.firstWord, strip.endWord) {
        const ulong bits = sourceWord(strip, word, luma, given, cut);
        mask[word] = bits;
        if (bits == ULONG_MAX) wordLuma[word] = sumWord(luma, cut.deep, word);
    }
    syncLanes();
    const uint endRun = findRuns(strip, runs, room);
    syncLanes();
    linkRuns(strip, runs, endRun, runParents);
    syncLanes();
    const uint endPart = numberParts(strip, endRun, runParents, runParts, room);
    FOR_LANES(part, strip.firstSlot, endPart) {
        partParents[part] = part;
        sums[part] = emptySums();
    }
    syncLanes();
    sumParts(strip, runs, endRun, runParents, runParts, luma, cut.deep, wordLuma, sums);
    syncLanes();
    uint kept = 0;
    FOR_LANES(part, strip.firstSlot, endPart)
    kept += isKept(((volatile global Sums*)sums)[part].area, limits);
    kept = sumLanes(kept, room);
    if (LANE == 0) {
        ends[strip.index] = (uint2)(endRun, endPart);
        keptCounts[strip.index] = kept;
    }
}

// Joins the parts that touch across the strip's upper border.
STRIP_KERNEL joinStrips(uint2 size, uint reach, global ulong* mask, global uint* edgesBefore,
                        global Span* spans, global const uint* runParts, global const uint2* ends,
                        global uint* partParents) {
    const Strip strip = ownStrip(size);
    if (strip.index == 0) return;
    const Runs runs = {mask, edgesBefore, spans, strip.rowWords, reach};
    const uint secondRow =
        strip.top + 1 == strip.bottom ? ends[strip.index].x : rowStart(runs, strip.top + 1);
    FOR_LANES(run, strip.firstSlot, secondRow) {
        const uint above = firstAbove(runs, run);
        if (above != run) unite(partParents, runParts[run], runParts[above], false);
    }
    const uint endAbove = ends[strip.index - 1].x;
    FOR_LANES(run, rowStart(runs, strip.top - 1) + 1, endAbove) {
        const uint below = bridgeBelow(runs, run);
        if (below != run) unite(partParents, runParts[run], runParts[below], false);
    }
}

// Adds each part to its root. Whoever takes a root's area across a limit corrects the count of its strip.
STRIP_KERNEL mergeParts(uint2 size, uint2 limits, global const uint2* ends, global uint* partParents,
                        global Sums* sums, global uint* keptCounts) {
    const Strip strip = ownStrip(size);
    const uint stripSlots = stripAt(1, size).firstSlot;
    const uint endPart = ends[strip.index].y;
    FOR_LANES(part, strip.firstSlot, endPart) {
        if (partParents[part] == part) continue;
        const uint root = findRoot(partParents, part);
        const Sums own = sums[part];
        const uint before = atomicAddSums(sums + root, own);
        const uint change = isKept(before + own.area, limits) - isKept(before, limits);
        if (change) atomic_add(keptCounts + root / stripSlots, change);
        if (isKept(own.area, limits)) atomic_dec(keptCounts + strip.index);
    }
}

// Numbers the kept roots in `partBlobs`, and lists their sums.
STRIP_KERNEL listBlobs(uint2 size, uint2 limits, global const uint2* ends, global const uint* partParents,
                       global const Sums* sums, global const uint* keptCounts, global uint* partBlobs,
                       global Sums* list, uint capacity) {
    local uint room[SCAN_ROOM];
    const Strip strip = ownStrip(size);
    const uint endPart = ends[strip.index].y;
    uint length = sumFirst(keptCounts, strip.index, room);
    FOR_ALL_LANES(part, strip.firstSlot, endPart) {
        const bool kept = part < endPart && partParents[part] == part && isKept(sums[part].area, limits);
        const uint blob = scanLanes(kept, &length, room);
        if (part < endPart) partBlobs[part] = kept ? blob : NO_BLOB;
        if (kept && blob < capacity) list[1 + blob] = sums[part];
    }
    setListLength(list, length);
}

// Gives each run its blob, and counts the runs of kept blobs.
STRIP_KERNEL nameRuns(uint2 size, global const uint2* ends, global const uint* runParts,
                      global uint* partParents, global const uint* partBlobs, global uint* runBlobs,
                      global uint* runCounts) {
    local uint room[SCAN_ROOM];
    const Strip strip = ownStrip(size);
    const uint endRun = ends[strip.index].x;
    uint count = 0;
    FOR_LANES(run, strip.firstSlot, endRun) {
        const uint blob = partBlobs[findRoot(partParents, runParts[run])];
        runBlobs[run] = blob;
        count += blob != NO_BLOB;
    }
    count = sumLanes(count, room);
    if (LANE == 0) runCounts[strip.index] = count;
}

// Run in core/blob.hpp.
typedef struct {
    Place start;
    uint length;
    uint blob;
} ListedRun;

STRIP_KERNEL listRuns(uint2 size, global const uint2* ends, global const Span* spans,
                      global const uint* runBlobs, global const uint* runCounts, global ListedRun* list,
                      uint capacity) {
    local uint room[SCAN_ROOM];
    const Strip strip = ownStrip(size);
    const uint endRun = ends[strip.index].x;
    uint length = sumFirst(runCounts, strip.index, room);
    FOR_ALL_LANES(run, strip.firstSlot, endRun) {
        const uint blob = run < endRun ? runBlobs[run] : NO_BLOB;
        const uint position = scanLanes(blob != NO_BLOB, &length, room);
        if (blob == NO_BLOB || position >= capacity) continue;
        const ListedRun listed = {spans[run].start, spans[run].end - spans[run].start, blob};
        list[1 + position] = listed;
    }
    setListLength(list, length);
}

// After the background has been labelled: all is foreground but the components that reach the border.
STRIP_KERNEL fillHoles(uint2 size, global const ulong* background, global const uint* edgesBefore,
                       global const uint* runParts, global uint* partParents, global const Sums* sums,
                       global ulong* filled) {
    const Strip strip = ownStrip(size);
    FOR_LANES(word, strip.firstWord, strip.endWord) {
        const ulong bits = background[word];
        ulong outside = 0;
        for (ulong rest = bits; rest; rest ^= lowestStretch(rest)) {
            const uint run = runFromBit(bits, edgesBefore[word], lowestBit(rest));
            global const Sums* box = sums + findRoot(partParents, runParts[run]);
            if (box->left == 0 || box->top == 0 || box->right == size.x - 1 || box->bottom == size.y - 1) {
                outside |= lowestStretch(rest);
            }
        }
        filled[word] = withoutPadding(strip, word, ~outside);
    }
}
