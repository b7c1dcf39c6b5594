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
STRIP_KERNEL markAll(uint2 size, global const uchar* luma, global const ulong* given, Cut cut,
                     global ulong* points, global uint* pointsBefore, global uint* stripCounts) {
    local uint room[SCAN_ROOM];
    const Strip strip = ownStrip(size);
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
STRIP_KERNEL markKept(uint2 size, uint edgeOnly, global const ulong* mask, global const uint* edgesBefore,
                      global const uint* runBlobs, global ulong* points, global uint* pointsBefore,
                      global uint* stripCounts) {
    local uint room[SCAN_ROOM];
    const Strip strip = ownStrip(size);
    uint count = 0;
    FOR_ALL_LANES(word, strip.firstWord, strip.endWord) {
        const ulong bits = word < strip.endWord ? mask[word] : 0;
        ulong kept = 0;
        uint run = bits ? runFromBit(bits, edgesBefore[word], lowestBit(bits)) : 0;
        for (ulong rest = bits; rest; rest ^= lowestStretch(rest)) {
            kept |= runBlobs[run++] == NO_BLOB ? 0 : lowestStretch(rest);
        }
        if (edgeOnly && kept) kept &= ~interiorOf(strip, size.y, mask, word);
        markWord(strip, word, kept, &count, points, pointsBefore, room);
    }
    if (LANE == 0) stripCounts[strip.index] = count;
}

// What turns the bits of one word into vertices.
typedef struct {
    Place place;
    ulong mask;
    uint edgesBefore;
    global const uint* runBlobs;
} WordOfPoints;

HELPER uint2 vertexAt(WordOfPoints word, uint bit) {
    const uint blob = word.runBlobs ? word.runBlobs[runFromBit(word.mask, word.edgesBefore, bit)] : 0;
    return (uint2)(word.place + bit, blob);
}

// The lanes that share a word, so that a GPU's writes lie side by side.
#define WORD_LANES (LANES < 32 ? LANES : 32)

HELPER void scatterWord(WordOfPoints word, ulong bits, uint rank, global uint2* vertices, uint capacity) {
    const ulong share = ULONG_MAX / ((1ul << WORD_LANES) - 1) << LANE % WORD_LANES;
    for (ulong rest = bits & share; rest; rest &= rest - 1) {
        const uint bit = lowestBit(rest);
        const uint position = SERIAL ? rank++ : rank + countBits(bits & ((1ul << bit) - 1));
        if (position < capacity) vertices[position] = vertexAt(word, bit);
    }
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

HELPER void scatterThinned(WordOfPoints word, ulong bits, uint rank, uint total, uint limit,
                           global uint2* vertices, uint capacity) {
    const uint endRank = rank + countBits(bits);
    const uint firstPick = (ulong)rank * limit / total;
    for (uint pick = firstPick + LANE % WORD_LANES; pick < min(limit, capacity); pick += WORD_LANES) {
        const uint picked = rankOfPick(pick, total, limit);
        if (picked >= endRank) return;
        if (picked >= rank) vertices[pick] = vertexAt(word, nthBit(bits, picked - rank));
    }
}

// The groups along the second dimension share a strip. Without `runBlobs`, all points name blob 0. Without
// `drawCommand`, `vertices` is a list for the host.
STRIP_KERNEL scatterPoints(uint2 size, uint limit, global const ulong* points,
                           global const uint* pointsBefore, global const uint* stripCounts,
                           global const ulong* mask, global const uint* edgesBefore,
                           global const uint* runBlobs, global uint2* vertices, uint capacity,
                           global uint* drawCommand) {
    local uint room[SCAN_ROOM];
    const Strip strip = ownStrip(size);
    const uint stripRank = sumFirst(stripCounts, strip.index, room);
    const uint total = sumFirst(stripCounts, get_num_groups(0), room);
    if (get_global_id(0) == 0 && get_global_id(1) == 0) {
        if (drawCommand) vstore4((uint4)(min(total, limit), 1, 0, 0), 0, drawCommand);
        if (!drawCommand) vertices->x = min(total, limit);
    }
    if (!drawCommand) ++vertices;

    const uint teams = LANES / WORD_LANES;
    const uint team = get_global_id(1) * teams + LANE / WORD_LANES;
    for (uint index = strip.firstWord + team; index < strip.endWord; index += teams * get_global_size(1)) {
        const ulong bits = points[index];
        if (!bits) continue;
        const uint rank = stripRank + pointsBefore[index];
        const WordOfPoints word = {placeOfWord(strip, index), runBlobs ? mask[index] : 0,
                                   runBlobs ? edgesBefore[index] : 0, runBlobs};
        if (total > limit) {
            scatterThinned(word, bits, rank, total, limit, vertices, capacity);
        } else {
            scatterWord(word, bits, rank, vertices, capacity);
        }
    }
}
