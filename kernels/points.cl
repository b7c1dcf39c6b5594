// Ordered stream compaction in two launches: mark and count the points, then scatter them.

// Stores a word of points, and how many of the strip's come before it.
HELPER void markWord(Strip strip, uint word, ulong bits, uint* count, global ulong* points,
                     global uint* pointsBefore, local uint* room) {
    const uint before = scanLanes(countBits(bits), count, room);
    if (word >= strip.endWord) return;
    points[word] = bits;
    pointsBefore[word] = before;
}

// Every foreground pixel is a point.
STRIP_KERNEL markAll(Grid grid, global const uchar* luma, global const ulong* given, Cut cut,
                     global ulong* points, global uint* pointsBefore, global uint* stripCounts) {
    DECLARE_SCAN_ROOM(room);
    const Strip strip = ownStrip(grid);
    uint count = 0;
    FOR_ALL_LANES(word, strip.firstWord, strip.endWord) {
        const ulong bits = word < strip.endWord ? sourceWord(strip, word, luma, given, cut) : 0;
        markWord(strip, word, bits, &count, points, pointsBefore, room);
    }
    if (LANE == 0) stripCounts[strip.index] = count;
}

// The pixels whose four neighbours are all foreground.
HELPER ulong interiorOf(Strip strip, uint height, global const ulong* mask, uint word) {
    const uint y = word / strip.rowWords;
    const uint column = word % strip.rowWords;
    if (y == 0 || y == height - 1) return 0;
    const ulong left = mask[word] << 1 | (column > 0 ? mask[word - 1] >> 63 : 0);
    const ulong right = mask[word] >> 1 | (column + 1 < strip.rowWords ? mask[word + 1] << 63 : 0);
    return left & right & mask[word - strip.rowWords] & mask[word + strip.rowWords];
}

// The pixels of kept blobs are points: all, or those on the edge.
STRIP_KERNEL markKept(Grid grid, uint edgeOnly, global const ulong* mask, global const uint* edgesBefore,
                      global const uint* runBlobs, global ulong* points, global uint* pointsBefore,
                      global uint* stripCounts) {
    DECLARE_SCAN_ROOM(room);
    const Strip strip = ownStrip(grid);
    uint count = 0;
    FOR_ALL_LANES(word, strip.firstWord, strip.endWord) {
        const ulong bits = word < strip.endWord ? mask[word] : 0;
        ulong kept = 0;
        uint run = bits ? runFromBit(bits, edgesBefore[word], lowestBit(bits)) : 0;
        for (ulong rest = bits; rest; rest ^= lowestStretch(rest)) {
            kept |= runBlobs[run++] == NONE ? 0 : lowestStretch(rest);
        }
        if (edgeOnly && kept) kept &= ~interiorOf(strip, grid.height, mask, word);
        markWord(strip, word, kept, &count, points, pointsBefore, room);
    }
    if (LANE == 0) stripCounts[strip.index] = count;
}

// What turns the bits of one word into vertices.
typedef struct {
    ulong points;
    uint rank;  // of the first point
    Place place;
    ulong mask;
    uint edgesBefore;
} __attribute__((aligned(16))) WordOfPoints;

HELPER uint2 vertexAt(local const WordOfPoints* word, uint bit, global const uint* runBlobs) {
    const uint blob = runBlobs ? runBlobs[runFromBit(word->mask, word->edgesBefore, bit)] : 0;
    return (uint2)(word->place + bit, blob);
}

// The lanes that share a word, so that a GPU's writes lie side by side.
#define WORD_LANES (LANES < 32 ? LANES : 32)

HELPER void scatterWord(local const WordOfPoints* word, global const uint* runBlobs, global uint2* vertices) {
    const ulong points = word->points;
    uint rank = word->rank;
#if SERIAL
    for (ulong rest = points; rest; rest &= rest - 1)
        vertices[rank++] = vertexAt(word, lowestBit(rest), runBlobs);
#else
#pragma unroll
    for (uint step = 0; step < 64; step += WORD_LANES) {
        const uint piece = points >> step & ((1ul << WORD_LANES) - 1);
        const uint own = 1u << LANE % WORD_LANES;
        if (piece & own) {
            vertices[rank + popcount(piece & (own - 1))] = vertexAt(word, step + LANE % WORD_LANES, runBlobs);
        }
        rank += popcount(piece);
    }
#endif
}

// Thinning cuts the list into `limit` equal stretches and takes one point of each. Its place there follows
// the golden ratio, since a fixed step would draw stripes.
HELPER uint rankOfPick(uint pick, uint total, uint limit) {
    const uint begin = (ulong)pick * total / limit;
    const uint end = (ulong)(pick + 1) * total / limit;
    return begin + mul_hi(pick * 0x9e3779b9u, end - begin);
}

HELPER uint nthBit(ulong bits, uint n) {
    uint bit = 0;
    for (uint width = 32; width > 0; width /= 2) {
        const uint lower = countBits(bits >> bit << (64 - width));
        bit += n >= lower ? width : 0;
        n -= n >= lower ? lower : 0;
    }
    return bit;
}

HELPER void scatterThinned(local const WordOfPoints* word, global const uint* runBlobs, uint total,
                           uint limit, global uint2* vertices) {
    if (!word->points) return;
    const uint endRank = word->rank + countBits(word->points);
    const uint firstPick = (ulong)word->rank * limit / total;
    for (uint pick = firstPick + LANE % WORD_LANES; pick < limit; pick += WORD_LANES) {
        const uint rank = rankOfPick(pick, total, limit);
        if (rank >= endRank) return;
        if (rank >= word->rank)
            vertices[pick] = vertexAt(word, nthBit(word->points, rank - word->rank), runBlobs);
    }
}

// Without `runBlobs`, all points name blob 0. Without `drawCommand`, `vertices` is a list for the host.
STRIP_KERNEL scatterPoints(Grid grid, uint limit, global const ulong* points, global const uint* pointsBefore,
                           global const uint* stripCounts, global const ulong* mask,
                           global const uint* edgesBefore, global const uint* runBlobs,
                           global uint2* vertices, uint capacity, global uint* drawCommand) {
    DECLARE_SCAN_ROOM(room);
    local WordOfPoints words[LANES];
    const Strip strip = ownStrip(grid);
    const uint stripRank = sumFirst(stripCounts, strip.index, room);
    // Only thinning has to look past this strip.
    uint total = stripRank + stripCounts[strip.index];
    if (limit != NONE) total = sumFirst(stripCounts, get_num_groups(0), room);
    const uint length = min(total, limit);
    if (isLastStripsLeader()) {
        if (drawCommand) vstore4((uint4)(length, 1, 0, 0), 0, drawCommand);
        if (!drawCommand) vertices->x = length;
    }
    if (!drawCommand) ++vertices;

    const uint endWord = length <= capacity ? strip.endWord : 0;
    for (uint batch = strip.firstWord; batch < endWord; batch += LANES) {
        const uint index = min(batch + LANE, endWord - 1);
        if (SERIAL && !points[index]) continue;
        const WordOfPoints word = {points[index], stripRank + pointsBefore[index], placeOfWord(strip, index),
                                   runBlobs ? mask[index] : 0, runBlobs ? edgesBefore[index] : 0};
        words[LANE] = word;
        syncLanes();
        const uint count = min(endWord - batch, (uint)LANES);
        if (total > limit) {
            for (uint i = LANE / WORD_LANES; i < count; i += LANES / WORD_LANES) {
                scatterThinned(words + i, runBlobs, total, limit, vertices);
            }
        } else {
#pragma unroll 4
            for (uint i = LANE / WORD_LANES; i < count; i += LANES / WORD_LANES) {
                scatterWord(words + i, runBlobs, vertices);
            }
        }
        syncLanes();
    }
}
