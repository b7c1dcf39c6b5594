// From the strips' parts to blobs and their lists. A blob is a set of parts, whose root gathers the sums
// of all. `ends` holds the slots after each strip's last run and last part.

// Joins the parts that touch across the strip's upper border. The groups along the second dimension share it.
STRIP_KERNEL joinParts(Grid grid, uint reach, global ulong* mask, global uint* edgesBefore,
                       global Span* spans, global const uint* runParts, global const uint2* ends,
                       global uint* partParents) {
    local uint recentPairs[LANES];  // most links repeat a neighbour's
    recentPairs[LANE] = NONE;
    syncLanes();
    const Strip strip = ownStrip(grid);
    if (strip.index == 0) return;
    const Runs runs = {mask, edgesBefore, spans, strip.rowWords, reach};
    const uint endBelow = strip.top + 1 == strip.bottom ? ends[strip.index].x : rowStart(runs, strip.top + 1);
    const uint endAbove = ends[strip.index - 1].x;
    const uint countBelow = endBelow - strip.firstSlot;
    const uint count = countBelow + sub_sat(endAbove, rowStart(runs, strip.top - 1) + 1);
    for (uint i = get_global_id(1) * LANES + LANE; i < count; i += get_global_size(1) * LANES) {
        const uint run = i < countBelow ? strip.firstSlot + i : endAbove - (count - i);
        const uint other = i < countBelow ? firstAbove(runs, run) : bridgeBelow(runs, run);
        if (other == run) continue;
        const uint upper = min(runParts[run], runParts[other]);
        const uint lower = max(runParts[run], runParts[other]);
        const uint pair = (strip.firstSlot - upper) << 16 | (lower - strip.firstSlot);
        if (atomic_xchg(recentPairs + scramble(pair) % LANES, pair) != pair)
            uniteParts(partParents, upper, lower);
    }
}

// Adds each part to its root. The first part to claim a root collects the strip's others for it, or a
// giant blob would have all parts queue for the same atomics.
STRIP_KERNEL mergeParts(Grid grid, global const uint2* ends, global uint* partParents, global Sums* sums) {
    local uint collectors[LANES];
    const Strip strip = ownStrip(grid);
    const uint endPart = ends[strip.index].y;
    collectors[LANE] = NONE;
    syncLanes();
    FOR_LANES(part, strip.firstSlot, endPart) {
        if (partParents[part] == part) continue;
        const uint root = findRootPart(partParents, part);
        const uint collector = atomic_cmpxchg(collectors + root % LANES, NONE, part);
        if (collector == NONE) continue;
        atomicAddSums(sums + (findRootPart(partParents, collector) == root ? collector : root), sums[part]);
    }
    syncLanes();
    const uint collector = collectors[LANE];
    if (collector != NONE) atomicAddSums(sums + findRootPart(partParents, collector), sums[collector]);
}

// Notes the roots of the blobs that start in the strip and whose area is within the limits.
STRIP_KERNEL keepBlobs(Grid grid, uint minArea, uint maxArea, global const uint2* ends,
                       global uint* partParents, global const Sums* sums, global uint* rootBlobs,
                       global uint* keptRoots, global uint* keptCounts) {
    DECLARE_SCAN_ROOM(room);
    const Strip strip = ownStrip(grid);
    const uint endPart = ends[strip.index].y;
    uint count = 0;
    FOR_ALL_LANES(part, strip.firstSlot, endPart) {
        uint root = 0;
        bool kept = false;
        if (part < endPart) {
            root = findRootPart(partParents, part);
            kept =
                (sums[root].firstPart == part) & (sums[root].area >= minArea) & (sums[root].area <= maxArea);
            rootBlobs[part] = NONE;
        }
        const uint position = scanLanes(kept, &count, room);
        if (kept) keptRoots[strip.firstSlot + position] = root;
    }
    if (LANE == 0) keptCounts[strip.index] = count;
}

// What a lane copies at a time, so that a GPU's writes lie side by side.
#if SERIAL
typedef Sums SumsPiece;
#else
typedef ulong SumsPiece;
#endif

// Numbers the kept blobs, and lists their sums.
STRIP_KERNEL listBlobs(Grid grid, global const Sums* sums, global const uint* keptRoots,
                       global const uint* keptCounts, global uint* rootBlobs, global Sums* list,
                       uint capacity) {
    DECLARE_SCAN_ROOM(room);
    const Strip strip = ownStrip(grid);
    const uint count = keptCounts[strip.index];
    const uint firstBlob = sumFirst(keptCounts, strip.index, room);
    global const uint* roots = keptRoots + strip.firstSlot;
    FOR_LANES(i, 0, count) rootBlobs[roots[i]] = firstBlob + i;
    setListLength(list, firstBlob + count);
    if (firstBlob + count > capacity) return;
    const uint pieces = sizeof(Sums) / sizeof(SumsPiece);
    global SumsPiece* listed = (global SumsPiece*)(list + 1 + firstBlob);
    FOR_LANES(i, 0, count * pieces)
    listed[i] = ((global const SumsPiece*)(sums + roots[i / pieces]))[i % pieces];
}

// Gives each run its blob, and counts the runs of kept blobs.
STRIP_KERNEL nameRuns(Grid grid, global const uint2* ends, global const uint* runParts,
                      global uint* partParents, global const uint* rootBlobs, global uint* runBlobs,
                      global uint* runCounts) {
    DECLARE_SCAN_ROOM(room);
    const Strip strip = ownStrip(grid);
    const uint endRun = ends[strip.index].x;
    uint count = 0;
    FOR_LANES(run, strip.firstSlot, endRun) {
        const uint blob = rootBlobs[findRootPart(partParents, runParts[run])];
        runBlobs[run] = blob;
        count += blob != NONE;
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

STRIP_KERNEL listRuns(Grid grid, global const uint2* ends, global const Span* spans,
                      global const uint* runBlobs, global const uint* runCounts, global ListedRun* list,
                      uint capacity) {
    DECLARE_SCAN_ROOM(room);
    const Strip strip = ownStrip(grid);
    const uint endRun = ends[strip.index].x;
    uint length = sumFirst(runCounts, strip.index, room);
    FOR_ALL_LANES(run, strip.firstSlot, endRun) {
        const uint blob = run < endRun ? runBlobs[run] : NONE;
        const uint position = scanLanes(blob != NONE, &length, room);
        if (blob == NONE || position >= capacity) continue;
        const ListedRun listed = {spans[run].start, spans[run].end - spans[run].start, blob};
        list[1 + position] = listed;
    }
    setListLength(list, length);
}

// After the background has been labelled: all is foreground but the components that reach the border.
STRIP_KERNEL fillHoles(Grid grid, global const ulong* background, global const uint* edgesBefore,
                       global const uint* runParts, global uint* partParents, global const Sums* sums,
                       global ulong* filled) {
    const Strip strip = ownStrip(grid);
    FOR_LANES(word, strip.firstWord, strip.endWord) {
        const ulong bits = background[word];
        ulong outside = 0;
        for (ulong rest = bits; rest; rest ^= lowestStretch(rest)) {
            const uint run = runFromBit(bits, edgesBefore[word], lowestBit(rest));
            global const Sums* box = sums + findRootPart(partParents, runParts[run]);
            if (box->left == 0 || box->top == 0 || box->right == grid.width - 1 ||
                box->bottom == grid.height - 1) {
                outside |= lowestStretch(rest);
            }
        }
        filled[word] = withoutPadding(strip, word, ~outside);
    }
}
